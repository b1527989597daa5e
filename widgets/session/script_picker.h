#pragma once

#include "settings/settings.h"
#include "types/error.h"

#include <QStringList>

#include <set>

namespace skep::ui {

/// The statement that the cursor is in, follows, or is in the comment of. Empty if the script has none.
Span statementAt(std::string_view script, size_t cursor);

/// Decides what to send when part of a script is run.
///
/// The SETs above the part go with it, so that a statement means the same alone as in its script.
/// But once a setting is changed by hand it stays so, until its SET is edited or run.
class ScriptPicker {
public:
    struct Picked {
        std::string script; // with all else blanked out, so that lines and spans stay the editor's
        QStringList notes;  // the SETs that were left out, and why
    };

    Picked part(std::string_view script, Span chosen, const Settings& current);
    Picked whole(std::string_view script);

private:
    Settings scripted_; // as the scripts' own SETs last left them
    std::map<std::string, std::set<std::string>> seenValues_;
};

} // namespace skep::ui
