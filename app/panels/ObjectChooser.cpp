#include "panels/ObjectChooser.h"

#include "look/Widgets.h"

#include <QComboBox>

namespace lambent {

QComboBox* makeObjectChooser(Selection& selection, QWidget* parent)
{
    auto* chooser = new QComboBox(parent);
    chooser->setAccessibleName("Object");
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QObject::connect(chooser, &QComboBox::activated, &selection,
                     [chooser, &selection] { selection.selectObject(chooser->currentData().toInt()); });
    return chooser;
}

int listObjects(QComboBox& chooser, const Scene& scene, int selected, bool withFloor)
{
    std::vector<std::pair<QString, QVariant>> entries{{"Model: " + fileNameOf(scene.model.shape.source), 0}};
    for (int object = 1; const Prop& prop : scene.props) {
        entries.emplace_back(QString("Prop %1: %2").arg(object).arg(fileNameOf(prop.model.shape.source)),
                             object);
        ++object;
    }
    if (withFloor && scene.floor)
        entries.emplace_back("Floor", Selection::floor);
    showEntries(chooser, entries, selected);
    return chooser.currentData().toInt();
}

} // namespace lambent
