#pragma once

#include "assets/MapNames.h"
#include "assets/Materials.h"
#include "document/Document.h"

// Changes to materials, and what a model's file offers to the scene. Each change is one undo step.

namespace lambent {

/// The scene's material for an object or, with a name, one of those in the object's file.
struct MaterialPlace {
    int object = 0;
    QString name;

    /// Such as "floorMaterial" or "model.materials.Visor.material".
    QString path() const;
};

/// The names of the materials that the object is drawn with, the likeliest first. An empty one is the scene's.
QStringList materialsOf(const Document& document, int object);

/// The material as it is drawn. With `asInFile`, it is without what the scene has changed there.
SettledMaterial materialAt(const Document& document, const MaterialPlace& place, const PictureLookup& pictureOf,
                           bool asInFile = false);

void setMaterialValue(SceneHistory& history, const MaterialPlace& place, const QString& key,
                      const PropertyValue& value);
void resetMaterial(SceneHistory& history, const MaterialPlace& place);

/// A picture also sets the value that it multiplies to 1, so that it shows as it is.
void putMap(SceneHistory& history, const MaterialPlace& place, MapSlot slot, const QString& source);

/// Fills the slots by the files' names. Files that are named after another of the model's materials go there.
/// Returns the slots that it has filled, in any material, and the files that it has not used.
TextureSet putTextureSet(Document& document, const MaterialPlace& place, const QStringList& files);

/// Replaces the scene's lights with those of the object's file. Returns a sentence for the user.
QString takeModelLights(Document& document, int object);
void lookThroughModelCamera(Document& document, int object, size_t camera);

} // namespace lambent
