// skep-responsiveness: prints how long the window keeps its user waiting. For an optimized build.
#include "driver.h"
#include "widgets/plan/plan_view.h"

#include <QElapsedTimer>

using namespace skep::ui;

namespace {

void printTime(const char* what, const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    std::printf("%5lld ms  %s\n", timer.elapsed(), what);
}

/// The longest that the event loop stood still.
void printStall(const char* what, const std::function<void()>& work) {
    qint64 longest = 0;
    QElapsedTimer gap;
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout, [&] { longest = std::max(longest, gap.restart()); });
    gap.start();
    pulse.start(1);
    work();
    QTest::qWait(100);
    std::printf("%5lld ms  longest stall %s\n", longest, what);
}

} // namespace

int main(int argc, char** argv) {
    isolate();
    const QApplication application(argc, argv);
    forgetEarlierWindows();
    std::optional<Driver> app;
    printTime("first start, with the sample", [&] { app.emplace(); });
    app.reset();
    printTime("later start, without loading Qt", [&] { app.emplace(); });

    const auto run = [&](const QString& script) {
        app->runScript(script);
        if (!app->failure().isEmpty())
            qFatal("%s", qPrintable(app->failure()));
    };
    printStall("in a query of 4 million rows", [&] {
        run("SELECT o.* FROM orders o LATERAL VIEW explode(split(space(26), ' ')) t AS copy;");
    });
    app->trigger("showReducers");
    printStall("in a query with 1,009 reducers", [&] {
        run("SET mapreduce.job.reduces=1009; SELECT count(DISTINCT order_id) FROM orders GROUP BY user_id;");
    });

    app->type(
        "SELECT count(*) FROM orders a JOIN orders b ON a.status = b.status WHERE a.amount + b.amount < 0;");
    app->trigger("run");
    QTest::qWait(500);
    printTime("to stop a query", [&] {
        app->trigger("stop");
        app->settle();
    });

    app->trigger("showPlan");
    app->type(QString("SELECT name, count(*) FROM cities GROUP BY name UNION ALL ").repeated(20) +
              "SELECT '', 0;");
    printTime("to plan and draw 20 jobs", [&] {
        app->trigger("explain");
        waitUntil([&] { return app->part<PlanView>().graph().stages.size() > 20; });
        app->window.repaint();
    });

    app->type(QString("SELECT name, 'text' FROM cities -- a comment\nWHERE city_id = '1';\n").repeated(5000));
    QTest::qWait(1500);
    printStall("while typing in 10,000 lines",
               [&] { QTest::keyClicks(&app->editor(), "SELECT c.name FROM cities c;", {}, 60); });
}
