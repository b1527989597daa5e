#include "functions/aggregate/states.h"
#include "functions/families.h"
#include "types/ordering.h"

#include <algorithm>

namespace skep {
namespace {

template <class T>
struct Extreme {
    using State = std::optional<std::conditional_t<std::is_same_v<T, std::string_view>, std::string, T>>;

    int sign; // 1 for max, -1 for min

    void add(State* states, RowList groups, Columns arguments) const { merge(states, groups, *arguments[0]); }

    void merge(State* states, RowList groups, const Column& values) const {
        const auto keepBest = [&](auto compare) {
            foldValues<T>(states, groups, values, [compare, wanted = sign](State& best, T value) {
                if (!best || compare(value, T(*best)) == wanted)
                    best = value;
            });
        };
        if constexpr (std::is_same_v<T, std::string_view>)
            if (values.type().isNested()) // a NULL within one loses, to min as to max
                return keepBest([&](T a, T b) { return compareItems(a, b, values.type(), sign < 0); });
        keepBest([](T a, T b) { return compareValues(a, b); });
    }

    void partial(const State& best, Column& out, size_t row) const { result(best, out, row); }
    void result(const State& best, Column& out, size_t row) const {
        setResult(out, row, std::optional<T>(best));
    }
};

bool holdsMap(const DataType& type) {
    return type.kind() == TypeKind::Map || std::ranges::any_of(type.children(), holdsMap, &Field::type);
}

auto extreme(int sign) {
    return [sign](Call& call) {
        call.requireCount(1);
        const DataType& type = call.type(0);
        call.require(0, !holdsMap(type), "a value that can be ordered, which a map is not");
        return withStorage(type.storage(), [&]<class T> { return bindStates(Extreme<T>{sign}, type, type); });
    };
}

} // namespace

void addExtremes(Registry& registry) {
    registry.add("min(value)", "The smallest value that is not NULL.", extreme(-1));
    registry.add("max(value)", "The largest value that is not NULL. Structs compare field by field.",
                 extreme(1));
}

} // namespace skep
