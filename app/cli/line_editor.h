#pragma once

#include <functional>
#include <string>
#include <vector>

struct editline;
struct history;

namespace skep {

/// Reads lines at a terminal, through libedit.
class LineEditor {
public:
    enum class Outcome { Line, Interrupted, End };

    struct Input {
        Outcome outcome;
        std::string line;
    };

    /// Given the whole line and the word before the cursor, gives what Tab may put in the word's place.
    using Completer = std::function<std::vector<std::string>(std::string_view line, std::string_view word)>;

    LineEditor(std::string historyFile, Completer completer);
    LineEditor(const LineEditor&) = delete;
    ~LineEditor();

    Input read(std::string prompt);

private:
    static LineEditor& owner(editline* editor);
    static char* promptOf(editline* editor);
    static unsigned char complete(editline* editor, int key);

    std::string historyFile_;
    Completer completer_;
    std::string prompt_;
    editline* editor_;
    struct history* history_;
};

} // namespace skep
