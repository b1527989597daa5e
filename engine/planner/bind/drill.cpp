#include "planner/bind/drill.h"

#include "catalog/folders/folder_table.h"
#include "planner/bind/nodes.h"
#include "types/text_form.h"

#include <array>

namespace skep::binding {
namespace {

bool isRealTable(const Binding& binding, const sql::TableName& name) {
    return name.parts.size() == 2 && binding.context.catalog.findTable(name.parts[0].text, name.table());
}

class OptionRows {
public:
    void add(const std::string& name, bool changed, const std::optional<std::string>& value) {
        using enum SettingInfo::Type;
        const SettingInfo* info = findSetting(name);
        const SettingInfo::Type type = info ? info->type : Text;
        const size_t kind = type == Integer ? 0 : type == Flag ? 2 : type == Number ? 3 : 1;
        const std::array<std::string, 4> texts{name, std::array{"LONG", "STRING", "BOOLEAN", "DOUBLE"}[kind],
                                               changed ? "SESSION" : "SYSTEM",
                                               changed ? "CHANGED" : "DEFAULT"};
        for (size_t i = 0; i < texts.size(); ++i) {
            columns_[i].appendValue(texts[i]);
            Column& typed = columns_[texts.size() + i];
            typed.appendValue(i == kind && value ? parseValue(*value, typed.type()) : Value());
        }
    }

    NodePtr finish(Binding& binding, Span span) {
        constexpr std::array names{"name",    "kind",       "type",     "status",
                                   "num_val", "string_val", "bool_val", "float_val"};
        Batch rows{.rows = columns_[0].size()};
        Attributes outputs;
        for (size_t i = 0; i < names.size(); ++i) {
            outputs.push_back(binding.newColumn(names[i], columns_[i].type()));
            rows.columns.push_back(share(std::move(columns_[i])));
        }
        return makeNode(Values{std::move(rows)}, std::vector<NodePtr>{}, std::move(outputs), span);
    }

private:
    std::array<Column, 8> columns_{Column(TypeKind::String),  Column(TypeKind::String),
                                   Column(TypeKind::String),  Column(TypeKind::String),
                                   Column(TypeKind::BigInt),  Column(TypeKind::String),
                                   Column(TypeKind::Boolean), Column(TypeKind::Double)};
};

} // namespace

TablePtr findFolderTable(const Binding& binding, const sql::TableName& name) {
    const sql::Names& parts = name.parts;
    if (parts.size() < 2 || parts.size() > 3 || parts[0].text != "dfs" || isRealTable(binding, name))
        return nullptr;
    try {
        return openFolderTable(parts.size() == 3 ? parts[1].text : "", parts.back().written,
                               binding.context.settings);
    } catch (const Error& error) {
        throw Error(error.kind, error.what(), binding.place(name.span));
    }
}

NodePtr bindOptionsTable(Binding& binding, const sql::TableName& name) {
    if (name.parts.size() != 2 || name.parts[0].text != "sys" || name.table() != "options" ||
        isRealTable(binding, name))
        return nullptr;
    OptionRows rows;
    for (const SettingInfo& info : settingTable())
        rows.add(info.name, false, info.defaultValue);
    for (const auto& [setting, value] : binding.context.settings.overrides())
        rows.add(setting, true, value);
    return rows.finish(binding, name.span);
}

} // namespace skep::binding
