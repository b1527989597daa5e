#include "cli/line_editor.h"

#include <fmt/core.h>
#include <histedit.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <filesystem>

namespace skep {
namespace {

constexpr int historyLines = 2000;
constexpr size_t mostListed = 100;

bool isWordPart(char c) { return c == '_' || c == '.' || (c > 0 && std::isalnum(c) != 0); }

std::string commonStart(const std::vector<std::string>& words) {
    std::string start = words.front();
    for (const std::string& word : words)
        start.erase(std::ranges::mismatch(start, word).in1, start.end());
    return start;
}

void list(const std::vector<std::string>& words) {
    std::string line;
    for (size_t i = 0; i < std::min(words.size(), mostListed); ++i)
        line += words[i] + "  ";
    fmt::print(stderr, "\n{}{}\n", line, words.size() > mostListed ? "..." : "");
}

} // namespace

LineEditor::LineEditor(std::string historyFile, Completer completer)
    : historyFile_(std::move(historyFile)), completer_(std::move(completer)), history_(history_init()) {
    std::setlocale(LC_CTYPE, "C.UTF-8"); // libedit decodes the keys by the locale, and HiveQL is UTF-8
    editor_ = el_init("skep", stdin, stderr, stderr);

    // Without a place for the history, the shell still works.
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(historyFile_).parent_path(), ignored);
    HistEvent event{};
    history(history_, &event, H_SETSIZE, historyLines);
    history(history_, &event, H_SETUNIQUE, 1);
    history(history_, &event, H_LOAD, historyFile_.c_str());

    el_set(editor_, EL_CLIENTDATA, this);
    el_set(editor_, EL_EDITOR, "emacs");
    el_set(editor_, EL_SIGNAL, 1);
    el_set(editor_, EL_PROMPT, promptOf);
    el_set(editor_, EL_HIST, history, history_);
    el_set(editor_, EL_ADDFN, "complete", "Complete the word", complete);
    el_set(editor_, EL_BIND, "^I", "complete", nullptr);
    el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_source(editor_, nullptr);
}

LineEditor::~LineEditor() {
    el_end(editor_);
    history_end(history_);
}

LineEditor::Input LineEditor::read(std::string prompt) {
    prompt_ = std::move(prompt);
    struct sigaction interrupt{}; // with no SA_RESTART, so that Ctrl+C ends the read
    interrupt.sa_handler = [](int) {};
    sigaction(SIGINT, &interrupt, nullptr);

    int count = 0;
    const char* typed = el_gets(editor_, &count);
    if (!typed) {
        const bool interrupted = count < 0 && errno == EINTR;
        fmt::print(stderr, "\n");
        return {interrupted ? Outcome::Interrupted : Outcome::End};
    }
    std::string line = typed;
    if (line.ends_with('\n'))
        line.pop_back();
    if (!line.empty()) {
        HistEvent event{};
        history(history_, &event, H_ENTER, line.c_str());
        history(history_, &event, H_SAVE, historyFile_.c_str());
    }
    return {Outcome::Line, std::move(line)};
}

LineEditor& LineEditor::owner(editline* editor) {
    void* data = nullptr;
    el_get(editor, EL_CLIENTDATA, &data);
    return *static_cast<LineEditor*>(data);
}

char* LineEditor::promptOf(editline* editor) { return owner(editor).prompt_.data(); }

unsigned char LineEditor::complete(editline* editor, int /*key*/) try {
    const LineInfo& info = *el_line(editor);
    const char* start = info.cursor;
    while (start > info.buffer && isWordPart(start[-1]))
        --start;
    const std::string word(start, info.cursor);
    if (word.empty()) { // a tab in pasted text
        el_insertstr(editor, " ");
        return CC_REFRESH;
    }
    const std::vector<std::string> found = owner(editor).completer_({info.buffer, info.lastchar}, word);
    if (found.empty())
        return CC_ERROR;
    const std::string shared = commonStart(found);
    if (found.size() > 1 && shared.size() <= word.size()) {
        list(found);
        return CC_REDISPLAY;
    }
    el_deletestr(editor, static_cast<int>(word.size()));
    el_insertstr(editor, shared.c_str());
    return CC_REFRESH;
} catch (const std::exception&) { // none may pass through libedit, which is C
    return CC_ERROR;
}

} // namespace skep
