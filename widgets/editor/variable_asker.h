#pragma once

#include "widgets/session/async_session.h"

#include <QDialog>
#include <QPointer>

namespace skep::ui {

/// The variables that the script uses before it sets them, in their order.
std::vector<std::string> variablesNeededBy(std::string_view script);

/// Asks for the values of a script's unset variables. What it was told before, it offers again.
class VariableAsker : public QObject {
    Q_OBJECT

public:
    VariableAsker(AsyncSession& session, QWidget& parent) : session_(session), parent_(parent) {}

    /// Calls `proceed` when the session has the values, and never if the user backs out.
    void prepare(std::string_view script, const std::function<void()>& proceed);

private:
    void ask(const std::vector<std::string>& names, const std::function<void()>& proceed);
    void give(const std::string& name, const std::string& value);

    AsyncSession& session_;
    QWidget& parent_;
    QPointer<QDialog> dialog_;
    std::map<std::string, std::string> answers_;
};

} // namespace skep::ui
