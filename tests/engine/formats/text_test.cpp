#include "formats/serde/line_coder.h"
#include "rows.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace skep::test {
namespace {

const Schema oneString{{"s", TypeKind::String}};

Batch stringRows(const std::vector<std::string>& texts) {
    Column column(TypeKind::String);
    for (const std::string& text : texts)
        column.appendValue(text);
    return {{share(std::move(column))}, texts.size()};
}

TEST(TextLines, RangesGiveEachLineOnceWhateverItsEndHeaderAndFooter) {
    const ScratchFolder folder;
    EXPECT_TRUE(rc::check([&](const std::vector<uint8_t>& sizes, bool byRecords) {
        const size_t header = *rc::gen::inRange(0, 3);
        const size_t footer = *rc::gen::inRange(0, 3);
        std::string text = !sizes.empty() && *rc::gen::arbitrary<bool>() ? "\uFEFF" : "";
        std::string expected;
        for (size_t i = 0; i < sizes.size(); ++i) {
            const std::string line(sizes[i] % 5 + text.ends_with('\r'), static_cast<char>('a' + i % 26));
            text += line + std::array{"\n", "\r", "\r\n"}[sizes[i] % 3];
            expected += i >= header && i + footer < sizes.size() ? line + '\n' : "";
        }
        StorageFormat format{.properties = {{"skip.header.line.count", std::to_string(header)},
                                            {"skip.footer.line.count", std::to_string(footer)}}};
        if (byRecords) // which another reader does
            format.properties["serialization.last.column.takes.rest"] = "true";
        RC_ASSERT(readFile(format, oneString, folder.write("lines", text), *rc::gen::inRange(1, 40)) ==
                  expected);
    }));
}

TEST(TextLines, ALineBreakMayStraddleTwoBlocks) {
    const ScratchFolder folder;
    for (size_t size = (256 << 10) - 3; size < (256 << 10) + 2; ++size) {
        const std::string line(size, 'x');
        EXPECT_TRUE(readFile({}, oneString, folder.write("lines", line + "\r\nend\r")) == line + "\nend\n")
            << size;
    }
}

TEST(TextLines, BothReadersAgreeOnEscapesAndRaggedLines) {
    const ScratchFolder folder;
    const StorageFormat format{.properties = {{"field.delim", ","}, {"escape.delim", "\\"}}};
    const Schema schema{
        {"a", TypeKind::String}, {"b", TypeKind::Int}, {"c", DataType::array(TypeKind::String)}};
    EXPECT_TRUE(rc::check([&] {
        const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("1N,,\\\\\2\r\n")));
        std::string expected;
        appendRows(expected, LineDecoder(format, schema).decode(text));
        RC_ASSERT(readFile(format, schema, folder.write("lines", text)) == expected);
    }));
}

TEST(TextLines, MisfitsAreCountedAndTheFirstIsPlaced) {
    const ScratchFolder folder;
    const StorageFormat format{.properties = {{"skip.header.line.count", "1"}}};
    writeFile({}, oneString, folder / "a.gz", {stringRows({"n", "1", "\\N", "two", "3", "four"})}, "gzip");
    const auto reader = makeReader(format, {{"n", TypeKind::Int}}, {0});
    EXPECT_EQ(readFile(*reader, folder / "a.gz"), "1\nNULL\nNULL\n3\nNULL\n");
    EXPECT_EQ(reader->misfits().describe(), "2 values did not fit their columns' types and were read as "
                                            "NULL. The first is 'two' for the column n, in line 4 of " +
                                                folder / "a.gz" + ".");
}

TEST(TextWriter, RefusesWhatItCouldNotReadBack) {
    const ScratchFolder folder;
    const auto refusal = [&](const StorageFormat& format, const std::string& value) {
        return errorOf([&] { writeFile(format, oneString, folder / "part", {stringRows({value})}); });
    };
    const auto says = [](const std::string& message, std::string_view part) {
        return message.find(part) != std::string::npos;
    };
    EXPECT_PRED2(says, refusal({}, "a\nb"), "holds a line break");
    EXPECT_PRED2(says, refusal(formatWith("TEXTFILE", {{"field.delim", ","}}), "a,b"), "delimiter \",\"");
    EXPECT_PRED2(says, refusal(formatWith("TEXTFILE", {{"field.delim", "||"}}, "MultiDelimitSerDe"), "a||b"),
                 "delimiter \"||\"");
    EXPECT_PRED2(says, refusal(formatWith("TEXTFILE", {}, "OpenCSVSerde"), "a\rb"), "holds a line break");
    EXPECT_PRED2(says, refusal(formatWith("TEXTFILE", {{"serialization.encoding", "ISO-8859-1"}}), "a数"),
                 "no character '数'");
    EXPECT_EQ(refusal(namedFormat("SEQUENCEFILE"), "a\nb"), "");
}

TEST(TextWriter, GivesEachFileTheHeaderAndFooterThatItsTableSkips) {
    const ScratchFolder folder;
    const StorageFormat format{
        .properties = {{"skip.header.line.count", "2"}, {"skip.footer.line.count", "1"}}};
    writeFile(format, oneString, folder / "part", {stringRows({"a", "b"})});
    EXPECT_EQ(bytesOfFile(folder / "part"), "s\n\na\nb\n\n");
    EXPECT_EQ(readFile(format, oneString, folder / "part"), "a\nb\n");
}

TEST(OpenCsv, ReadsBackAnyTextWithoutLineBreaks) {
    const ScratchFolder folder;
    const Schema schema{{"a", TypeKind::String}, {"b", TypeKind::String}};
    const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab ,\"\\'")));
    EXPECT_TRUE(rc::check([&] {
        const StorageFormat format = formatWith(
            "TEXTFILE", *rc::gen::element(Properties{}, Properties{{"quoteChar", "'"}, {"escapeChar", "\\"}}),
            "OpenCSVSerde");
        const std::string a = *text;
        const std::string b = *text;
        writeFile(format, schema, folder / "part",
                  {{{stringRows({a}).columns[0], stringRows({b}).columns[0]}, 1}});
        RC_ASSERT(readFile(format, schema, folder / "part") == a + '\t' + b + '\n');
    }));
}

TEST(Codecs, AFileThatIsCutShortIsAnError) {
    const ScratchFolder folder;
    for (const char* codec : {"gzip", "deflate", "bzip2", "zstd", "snappy", "lzop"}) {
        const std::string name = "part" + fileSuffix({}, codec);
        writeFile({}, oneString, folder / name, {stringRows({"some text", "and some more"})}, codec);
        const std::string bytes = bytesOfFile(folder / name);
        const std::string path = folder.write(name, bytes.substr(0, bytes.size() - 6));
        EXPECT_TRUE(errorOf([&] { readFile({}, oneString, path); }).starts_with("Cannot read " + path))
            << codec;
    }
}

TEST(Codecs, LzopAndSkepReadEachOthersFiles) {
    const ScratchFolder folder;
    const auto shell = [&](std::string_view command) {
        return std::system(fmt::format("cd '{}' && {}", folder.path(), command).c_str());
    };
    std::vector<std::string> lines;
    std::string text;
    for (uint64_t n = 0; n < 40'000; ++n)
        text += lines.emplace_back(fmt::format("line {}", n * n)) + '\n';
    writeFile({}, oneString, folder / "ours.lzo", {stringRows(lines)}, "lzop");
    ASSERT_EQ(shell("lzop -d ours.lzo"), 0);
    EXPECT_TRUE(bytesOfFile(folder / "ours") == text);
    for (const char* options : {"-1", "-9", "--crc32", "--no-checksum"}) {
        ASSERT_EQ(shell(fmt::format("lzop {} -f -o theirs.lzo ours", options)), 0);
        EXPECT_TRUE(readFile({}, oneString, folder / "theirs.lzo") == text) << options;
    }
}

TEST(Formats, AFileOfAnotherFormatIsNeverMisread) {
    const ScratchFolder folder;
    const auto refusal = [](const char* format, const std::string& path) {
        const std::string error = errorOf([&] { readFile(namedFormat(format), oneString, path); });
        return error.substr(error.find(": ") + 2);
    };
    const std::string formats = dataFolder() + "/formats/";
    EXPECT_EQ(refusal("TEXTFILE", formats + "orc_zlib/000000_0"), "it is an ORC file, not text.");
    EXPECT_EQ(refusal("RCFILE", formats + "seq_plain/000000_0"), "it is a SequenceFile, not an RCFile.");
    EXPECT_EQ(refusal("PARQUET", formats + "source/all_types.txt"),
              "it is not a Parquet file, or is damaged.");
    EXPECT_EQ(refusal("TEXTFILE", folder.write("a", "Obj\1\4\26avro.schema")),
              "it is an Avro file, and Avro is not supported.");
    EXPECT_EQ(refusal("TEXTFILE", folder.write("a.xz", "x")), ".xz compression is not supported.");
    EXPECT_EQ(readFile({}, oneString, folder.write("b", "ORC\1RCF\nPAR1\n")), "ORC\nPAR1\n");
}

TEST(LineCoder, PassesTabsOnToAScriptAsHiveDoes) {
    const StorageFormat tabs{.properties = {{"field.delim", "\t"}}};
    std::string lines;
    LineEncoder(tabs, oneString).append(lines, stringRows({"a\t1", "b"}));
    std::string rows;
    appendRows(rows,
               LineDecoder(tabs, {{"s", TypeKind::String}, {"n", TypeKind::Int}}).decode(lines + "c\t3"));
    EXPECT_EQ(rows, "a\t1\nb\tNULL\nc\t3\n");
}

} // namespace
} // namespace skep::test
