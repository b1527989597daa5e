#include "cli/terminal.h"

#include <gtest/gtest.h>

namespace skep::test {
namespace {

TEST(Shell, ReadsStatementsOverSeveralLinesAndOutlivesAFailure) {
    const ScratchFolder folder;
    Terminal shell(folder, {"--shell", "-S"});
    shell.awaitPrompt("skep (default)> ");
    shell.type("SELEC 1;\n");
    shell.await("FAILED: ParseException line 1:1");
    shell.awaitPrompt();
    shell.type("SELECT upper('é;'),\n");
    shell.awaitPrompt("  > ");
    shell.type("6 * 7;\n");
    shell.await("É;\t42");
    shell.awaitPrompt();
    shell.type("quit;\n");
    EXPECT_EQ(shell.finish(), 0);
}

TEST(Shell, CompletesWordsAndRemembersLines) {
    const ScratchFolder folder;
    {
        Terminal shell(folder, {"--shell", "-S"});
        shell.awaitPrompt();
        shell.type("CREATE TABLE zebras AS SELECT 21 AS stripes;\n");
        shell.awaitPrompt();
        shell.type("SET hive.groupby.skewi\t;\n");
        shell.await("hive.groupby.skewindata=false");
        shell.awaitPrompt();
        shell.type("FROM zeb\t z sele\t 2 * z.strip\t;\n");
        shell.await("42");
        shell.awaitPrompt();
        shell.type("\x04");
        EXPECT_EQ(shell.finish(), 0);
    }
    Terminal again(folder, {"--shell", "-S"});
    again.awaitPrompt();
    again.type("\x1B[A\n");
    again.await("42");
}

TEST(Shell, CtrlCDropsTheLineOrStopsTheQuery) {
    const ScratchFolder folder;
    Terminal shell(folder, {"--shell", "-S"});
    shell.awaitPrompt();
    shell.type("SELECT 'unfinished\n");
    shell.awaitPrompt("  > ");
    shell.type("\x03");
    shell.awaitPrompt();
    shell.type("CREATE TABLE n AS SELECT explode(split(space(3000), '')) AS s;\n");
    shell.awaitPrompt();
    shell.type("SELECT 6 * 7; SELECT max(concat(a.s, b.s, c.s, d.s)) FROM n a, n b, n c, n d;\n");
    shell.await("42");
    shell.type("\x03");
    shell.await("FAILED: Cancelled");
    shell.awaitPrompt();
    shell.type("exit\n");
    EXPECT_EQ(shell.finish(), 0);
}

} // namespace
} // namespace skep::test
