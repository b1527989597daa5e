#include "session/stored_functions.h"

#include "catalog/metastore/metastore.h"
#include "catalog/snapshot.h"

namespace skep {

StoredFunctions::StoredFunctions(StatementRun& run) : functions_(run.session.userFunctions) {
    functions_.onUnknown = [this, &run, stored = Snapshot(run.session.warehouse).metastore().functions()](
                               const std::string& name) {
        for (const StoredFunction& function : stored) {
            if (name == function.database + "." + function.name) {
                defineFunction(functions_, name, function.symbol, function.library, run);
                loaded_.push_back(name);
            }
        }
    };
}

StoredFunctions::~StoredFunctions() {
    functions_.onUnknown = nullptr;
    for (const std::string& name : loaded_)
        functions_.drop(name);
}

void defineFunction(UserFunctions& functions, const std::string& name, const std::string& symbol,
                    const std::string& library, StatementRun& run) {
    if (!library.empty() && !run.session.allowedLibraries.contains(library)) {
        run.askLeave("load the library " + library, {});
        run.session.allowedLibraries.insert(library);
    }
    functions.add(name, symbol, library.empty() ? std::nullopt : std::optional(library));
}

} // namespace skep
