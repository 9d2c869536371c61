#include "opening/Importer.h"
#include "preview/RenderThread.h"

#include <QApplication>
#include <QTemporaryDir>

#include <gtest/gtest.h>

int main(int argc, char** argv)
{
    if (lambent::serveImport({argv, static_cast<size_t>(argc)}))
        return 0;
    testing::InitGoogleTest(&argc, argv);
    if (GTEST_FLAG_GET(list_tests))
        return RUN_ALL_TESTS();
    qputenv("QT_QPA_PLATFORM", "xcb");
    const QTemporaryDir settings; // The commands would read the preferences of whoever runs the tests.
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    lambent::prepareOpenGl();
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
