#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skep {

/// One row of the table of settings, which the panel, `SET -v` and the manual all read.
struct SettingInfo {
    enum class Type { Flag, Integer, Number, Choice, Text };
    enum class Effect { Plan, Run, Timeline, None };

    std::string name;
    std::vector<std::string> aliases;
    std::string group; // a heading such as "Joins"
    Type type = Type::Text;
    std::optional<std::string> defaultValue;
    std::vector<std::string> choices;
    Effect effect = Effect::None;
    std::string help;
    int64_t minimum = INT64_MIN; // of an Integer
};

std::span<const SettingInfo> settingTable();

/// Finds a setting by its name or an alias; null if there is none.
const SettingInfo* findSetting(std::string_view name);

/// The values of settings in one session. Old and new names are one setting.
class Settings {
public:
    /// Refuses a bad value. Any name is kept; for an unknown `hive.*` name the result is a warning.
    std::optional<std::string> set(std::string_view name, std::string_view value);
    void reset(std::string_view name);

    /// The value that was set, else the default, else nothing.
    std::optional<std::string> find(std::string_view name) const;

    /// Typed values of settings that the table lists. One that is undefined gives false, 0 or "".
    bool flag(std::string_view name) const;
    int64_t integer(std::string_view name) const;
    double number(std::string_view name) const;
    std::string text(std::string_view name) const;

    /// Whether one of `hive.strict.checks.*` applies: `hive.mapred.mode` overrules it.
    bool strictCheck(std::string_view check) const;

    /// What was set, by each setting's current name.
    const std::map<std::string, std::string, std::less<>>& overrides() const { return overrides_; }

private:
    std::map<std::string, std::string, std::less<>> overrides_;
};

} // namespace skep
