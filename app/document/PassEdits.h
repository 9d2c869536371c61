#pragma once

#include "document/Document.h"

// Changes to a scene's passes and to which program draws what. Each is one undo step.

namespace lambent {

/// Passes that are ready to use, with their targets.
struct PassTemplate {
    QString id;
    QString title;
    QString description;
};

std::vector<PassTemplate> listPassTemplates();

/// The passes in the order in which they run, with the main one even if the scene only implies it.
std::vector<Pass> passesOf(const Scene& scene);

/// Adds the template's passes with their own copies of its shaders, under names that are free. Returns the name
/// of the pass to show. Throws Failure past a limit.
QString addPasses(Document& document, const QString& templateId);

// These count as passesOf() does.
/// The targets that no other pass draws into go with it.
void removePass(SceneHistory& history, int index);
void movePass(SceneHistory& history, int from, int to);
/// Targets that `change` names for the first time are made.
void editPass(SceneHistory& history, const QString& what, int index, const std::function<void(Pass&)>& change);

/// Gives a prop, the floor or a model's material that program. One without shaders returns it to the main one.
void giveProgram(SceneHistory& history, int object, const QString& material, const Program& program);
/// The main program, with a new copy of its fragment shader.
Program copyOfMainProgram(Document& document, const QString& stem);

/// A path in that folder that no file and no open text has.
QString unusedShaderPath(const Document& document, const QString& folder, const QString& fileName);

/// -1 for the item that has been removed.
inline int placeAfterRemoving(int removed, int old)
{
    return old == removed ? -1 : old > removed ? old - 1 : old;
}

/// Follows the items of a list to their new places in keys such as "props.2.position". `placeOf` gives -1 for
/// an item that is gone, whose keys are dropped.
void renumber(QStringList& keys, const QString& list, const std::function<int(int)>& placeOf);

} // namespace lambent
