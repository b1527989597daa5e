// skep-screenshots FOLDER: draws the manual's pictures from the real window.
#include "driver.h"
#include "widgets/plan/plan_view.h"

using namespace skep::ui;

int main(int argc, char** argv) {
    isolate();
    const QApplication application(argc, argv);
    if (argc != 2)
        qFatal("usage: skep-screenshots FOLDER");
    const QDir folder(argv[1]);
    folder.mkpath(".");
    forgetEarlierWindows();

    Driver app;
    const auto shoot = [&](const QString& name) {
        QTest::qWait(400); // for the plan's layout and the editor's marks
        if (!app.window.grab().save(folder.filePath(name + ".png"), nullptr, 0))
            qFatal("Cannot write %s.png", qPrintable(name));
    };
    for (const int example : {1, 2, 3})
        app.runExample(example);
    auto& catalog = app.named<QTreeView>("Catalog");
    catalog.expand(rowNamed(*catalog.model(), "cities"));
    app.output().showPanel(app.output().reducers);
    shoot("workbench");

    app.clickSetting("hive.groupby.skewindata");
    app.clickSetting("hive.optimize.reducededuplication");
    app.runAtCursor();
    app.output().showPanel(app.output().reducers);
    shoot("cured");

    app.trigger("darkTheme");
    app.trigger("new");
    app.runScript("SET hive.auto.convert.join=false;\nSET hive.groupby.skewindata=false;\n\n"
                  "-- Visitors who have not signed in all have the same key: NULL.\n"
                  "SELECT t.url, u.name\nFROM trackinfo t\nLEFT JOIN users u ON t.end_user_id = u.user_id\n"
                  "WHERE t.ds = '2013-07-21';\n");
    app.output().showPanel(app.output().plan);
    waitUntil([&] { return app.part<PlanView>().find("Shuffle", false); });
    shoot("plan");
}
