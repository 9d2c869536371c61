#include "document/PassEdits.h"

#include "export/SceneFiles.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneFile.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lambent {
namespace {

Scene readTemplate(const QString& id)
{
    Diagnostics ignored;
    return readScene(QString(":/examples/pass-templates/%1.%2").arg(id, sceneSuffix), ignored);
}

QString unusedName(const QString& wanted, const QStringList& taken)
{
    QString name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = wanted + QString::number(number);
    return name;
}

QStringList namesOf(const std::vector<Pass>& passes)
{
    QStringList names;
    for (const Pass& pass : passes)
        names << pass.name;
    return names;
}

QStringList drawnTargetsOf(const std::vector<Pass>& passes)
{
    QStringList names;
    for (const Pass& pass : passes)
        names << pass.into;
    return names;
}

void removeTarget(Scene& scene, const QString& name)
{
    if (scene.targets.erase(name) == 0)
        return;
    forEachProgram(scene, [&name](const ProgramPlace&, Program& program) {
        std::erase_if(program.textures, [&name](const auto& entry) { return entry.second.source == name; });
    });
}

/// Makes `passes` the scene's, and keeps the targets and the pinned controls in step. A main pass that says
/// nothing is left out when it is alone, so that the scene is a plain one again.
void setPasses(Scene& scene, std::vector<Pass> passes, const std::pair<QString, QString>& renamed = {})
{
    if (passes == std::vector{Pass{.name = mainName}})
        passes.clear();
    if (passes.size() > maxPasses)
        throw Failure({}, QString("a scene has at most %1 passes").arg(maxPasses), "limit");
    const std::vector<Pass> before = std::exchange(scene.passes, std::move(passes));
    renumber(scene.pinned, "passes", [&](int old) {
        const QString name = old < std::ssize(before) ? before[static_cast<size_t>(old)].name : QString();
        return static_cast<int>(namesOf(scene.passes).indexOf(name == renamed.first ? renamed.second : name));
    });
    const QStringList drawn = drawnTargetsOf(scene.passes);
    for (const QString& name : drawnTargetsOf(before))
        if (!drawn.contains(name) && scene.passes.size() < before.size())
            removeTarget(scene, name);
    for (const QString& name : drawn)
        if (!targetNamesOf(scene).contains(name) && !drawnTargetsOf(before).contains(name))
            scene.targets.try_emplace(name);
    if (scene.targets.size() > maxTargets)
        throw Failure({}, QString("a scene has at most %1 targets").arg(maxTargets), "limit");
    if (!findProgram(scene, scene.showProgram))
        scene.showProgram.clear();
}

/// Gives the template's targets and buffers names that the scene does not have, in its passes and its shaders.
void adapt(Scene& added, Document& document)
{
    const Scene& scene = document.scene();
    QHash<QString, QString> names;
    for (const auto& [name, target] : std::exchange(added.targets, {}))
        added.targets[names[name] = unusedName(name, targetNamesOf(scene))] = target;
    QHash<QString, QString> copies;
    for (const QString& file : added.shaderFiles()) {
        if (file == standardFragmentShader || file == standardVertexShader)
            continue;
        QString text = glsl::readSource({}, file);
        for (const auto& [old, name] : names.asKeyValueRange())
            text.replace(QRegularExpression("\\b" + old + "\\b"), name);
        document.sources().create(copies[file] = unusedShaderPath(document, newFolder, fileNameOf(file)),
                                  {text});
    }
    for (Pass& pass : added.passes) {
        pass.name = pass.isMain() ? pass.name : unusedName(pass.name, namesOf(scene.passes));
        for (QString& name : pass.into)
            name = names.value(name, name);
        for (auto& [sampler, texture] : pass.program.textures)
            texture.source = names.value(texture.source, texture.source);
        for (QString& file : pass.program.shaders.items)
            file = copies.value(file, file);
    }
}

} // namespace

std::vector<PassTemplate> listPassTemplates()
{
    std::vector<PassTemplate> templates;
    for (const char* id : {"outline", "post-effect", "bloom", "shadow-map", "compute"}) {
        const Scene scene = readTemplate(id);
        templates.push_back({id, scene.title, scene.description});
    }
    return templates;
}

std::vector<Pass> passesOf(const Scene& scene)
{
    std::vector<Pass> passes = scene.passes;
    if (std::ranges::none_of(passes, &Pass::isMain))
        passes.insert(passes.begin(), {.name = mainName});
    return passes;
}

QString addPasses(Document& document, const QString& templateId)
{
    Scene added = readTemplate(templateId);
    adapt(added, document);
    document.history().edit("add a pass", [&added](Scene& scene) {
        std::vector<Pass> passes = passesOf(scene);
        // What the template has before its main pass goes before the scene's, and objects go before post
        // effects.
        bool isEarly = std::ranges::any_of(added.passes, &Pass::isMain);
        for (const Pass& pass : added.passes) {
            const auto main = std::ranges::find_if(passes, &Pass::isMain);
            const auto isEffect = [](const Pass& other) { return other.draw != Draw::Objects; };
            isEarly &= !pass.isMain();
            if (!pass.isMain())
                passes.insert(isEarly          ? main
                              : isEffect(pass) ? passes.end()
                                               : std::find_if(main, passes.end(), isEffect),
                              pass);
        }
        scene.targets.merge(added.targets);
        setPasses(scene, std::move(passes));
    });
    return std::find_if(added.passes.rbegin(), added.passes.rend(), std::not_fn(&Pass::isMain))->name;
}

void removePass(SceneHistory& history, int index)
{
    history.edit("remove a pass", [index](Scene& scene) {
        std::vector<Pass> passes = passesOf(scene);
        passes.erase(passes.begin() + index);
        setPasses(scene, std::move(passes));
    });
}

void movePass(SceneHistory& history, int from, int to)
{
    history.edit("move a pass", [from, to](Scene& scene) {
        std::vector<Pass> passes = passesOf(scene);
        const Pass moved = passes.at(static_cast<size_t>(from));
        passes.erase(passes.begin() + from);
        passes.insert(passes.begin() + to, moved);
        setPasses(scene, std::move(passes));
    });
}

void editPass(SceneHistory& history, const QString& what, int index, const std::function<void(Pass&)>& change)
{
    history.edit(what, [&](Scene& scene) {
        std::vector<Pass> passes = passesOf(scene);
        Pass& pass = passes.at(static_cast<size_t>(index));
        const QString name = pass.name;
        change(pass);
        const std::pair renamed(name, pass.name);
        setPasses(scene, std::move(passes), renamed);
    });
}

void giveProgram(SceneHistory& history, int object, const QString& material, const Program& program)
{
    history.edit("change an object's shader", [&](Scene& scene) {
        if (material.isEmpty()) {
            *findProgram(scene, programNameOf(object)) = program;
        } else {
            auto& materials = modelOf(scene, object).materials;
            if (materials.size() < maxModelMaterials || materials.contains(material))
                materials[material].program = program;
            std::erase_if(materials, [](const auto& entry) { return entry.second == ModelMaterial(); });
        }
    });
}

Program copyOfMainProgram(Document& document, const QString& stem)
{
    Program copy = static_cast<const Program&>(document.scene());
    const QString original =
        copy.shaders[Stage::Fragment].isEmpty() ? standardFragmentShader : copy.shaders[Stage::Fragment];
    const glsl::Sources sources = document.sources().texts();
    const QString text = glsl::readSource(sources, original);
    // It has to lie beside the original to find the same includes.
    const QString folder = includesOf(original, text, sources).empty() ? newFolder : folderOf(original);
    const QString path = copy.shaders[Stage::Fragment] = unusedShaderPath(document, folder, stem + ".frag");
    if (isBuiltInPath(path))
        document.sources().create(path, {text});
    else
        document.sources().create(path, {}).setText(text);
    copy.textures.erase("diffuseMap"); // Those two are the model's.
    copy.textures.erase("normalMap");
    return copy;
}

QString unusedShaderPath(const Document& document, const QString& folder, const QString& fileName)
{
    const QFileInfo wanted(fileName);
    QString path = folder + '/' + fileName;
    for (int number = 2; document.sources().find(path) || QFileInfo::exists(path); ++number)
        path = QString("%1/%2-%3.%4")
                   .arg(folder, wanted.completeBaseName(), QString::number(number), wanted.suffix());
    return path;
}

void renumber(QStringList& keys, const QString& list, const std::function<int(int)>& placeOf)
{
    for (const QString& key : std::exchange(keys, {})) {
        QStringList parts = key.split('.');
        const bool isOfList = parts.size() > 1 && parts.first() == list;
        const int place = isOfList ? placeOf(std::max(parts[1].toInt(), 0)) : 0;
        if (isOfList)
            parts[1] = QString::number(place);
        if (place >= 0)
            keys << parts.join('.');
    }
}

} // namespace lambent
