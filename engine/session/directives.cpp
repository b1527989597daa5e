#include "planner/bind/table_definition.h"
#include "session/statements.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace skep {
namespace {

std::vector<std::string> listing(const Session& session, bool withDefaults) {
    Variables::Values values = session.settings.overrides();
    if (withDefaults)
        for (const SettingInfo& info : settingTable())
            if (info.defaultValue)
                values.emplace(info.name, *info.defaultValue);
    values.insert(session.variables.values().begin(), session.variables.values().end());

    std::vector<std::string> lines;
    for (const auto& [name, value] : values)
        lines.push_back(fmt::format("{}={}", name, value));
    return lines;
}

std::string assignment(const Session& session, const std::string& name) {
    std::optional<std::string> value = session.settings.find(name);
    if (!value)
        value = session.variables.find(name);
    return value ? fmt::format("{}={}", name, *value) : name + " is undefined";
}

void addFiles(const std::vector<std::string>& paths, Session& session) {
    std::vector<std::string> files = session.files;
    for (const std::string& path : paths) {
        const std::string file = localPath({path});
        if (access(file.c_str(), R_OK) != 0)
            throw semanticError(fmt::format("Cannot add {}: {}.", file, std::strerror(errno)));

        // A script finds a file by its last name alone, so a newer one takes the place of its namesake.
        const std::string name = file.substr(file.rfind('/'));
        std::erase_if(files, [&](const std::string& other) { return other.ends_with(name); });
        files.push_back(file);
    }
    session.files = std::move(files);
}

} // namespace

void perform(const sql::Set& set, StatementRun& run) {
    if (set.value) {
        if (const auto warning = run.session.variables.set(set.name, *set.value))
            run.listener.warn(*warning);
    } else if (!run.planOnly) {
        run.showLines("", set.name.empty() ? listing(run.session, set.verbose)
                                           : std::vector{assignment(run.session, set.name)});
    }
}

void perform(const sql::Reset& reset, StatementRun& run) {
    if (reset.names.empty())
        run.session.settings = run.session.startingSettings;
    for (const std::string& name : reset.names)
        run.session.resetSetting(name);
}

void perform(const sql::ShowSetting& show, StatementRun& run) {
    const SettingInfo* info = findSetting(show.name.value);
    if (!info)
        throw semanticError(fmt::format("Skep does not know the setting '{}'.", show.name.value),
                            show.name.span);
    constexpr std::array types{"BOOLEAN", "LONG", "FLOAT", "STRING", "STRING"};
    Batch row{.rows = 1};
    for (const std::string& cell : {info->defaultValue.value_or(""),
                                    std::string(types.at(static_cast<size_t>(info->type))), info->help})
        row.columns.push_back(share(Column::filled(TypeKind::String, cell, 1)));
    run.show({{"default", TypeKind::String}, {"type", TypeKind::String}, {"desc", TypeKind::String}}, row);
}

void perform(const sql::Resources& resources, StatementRun& run) {
    using enum sql::Resources::Action;
    using Kind = sql::Resources::Kind;
    std::vector<std::string>& files = run.session.files;
    if (resources.action == List) {
        if (!run.planOnly)
            run.showLines("", resources.kind == Kind::File ? files : std::vector<std::string>());
    } else if (resources.action == Delete) {
        if (resources.kind == Kind::File && resources.paths.empty())
            files.clear();
        for (const std::string& path : resources.paths)
            std::erase(files, resources.kind == Kind::File ? localPath({path}) : path);
    } else if (resources.kind == Kind::File) {
        addFiles(resources.paths, run.session);
    } else if (resources.kind == Kind::Jar) {
        // Scripts add jars for SerDes that are built in here. A class that is not fails where it is named.
        run.listener.warn("ADD JAR has no effect: Skep runs no Java.");
    } else {
        throw semanticError("ADD ARCHIVE is not supported. Unpack the archive, and use ADD FILE.");
    }
}

} // namespace skep
