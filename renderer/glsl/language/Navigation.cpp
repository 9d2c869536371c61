#include "language/Navigation.h"

#include "language/Help.h"
#include "syntax/BuiltIns.h"
#include "syntax/Lexer.h"

#include <functional>
#include <set>

namespace lambent::language {

using namespace glsl;

namespace {

bool passesBetweenStages(const Symbol& symbol, Stage stage)
{
    return symbol.global &&
           (symbol.storage == Storage::InOut || (symbol.storage == Storage::In && stage != Stage::Vertex) ||
            (symbol.storage == Storage::Out && stage != Stage::Fragment));
}

/// A stage in the middle hands a variable on under its name with a prefix.
QStringView withoutPrefix(QStringView name)
{
    for (const Stage stage : allStages)
        if (const QLatin1String prefix(infoOf(stage).outputPrefix);
            !prefix.isEmpty() && name.startsWith(prefix))
            return name.mid(prefix.size());
    return name;
}

/// The same for all that has to keep one name: overloads, and what the stages declare each for itself.
QString identityOf(const Referent& referent, const StageModel& stage)
{
    if (!referent)
        return {};
    const QString name = referent.token().text.toString();
    const Symbol* symbol = referent.symbol;
    if (referent.member)
        return referent.owner.name + '.' + name;
    if (referent.isBuiltIn() || symbol == nullptr || symbol->kind == SymbolKind::Struct ||
        symbol->storage == Storage::Uniform)
        return name;
    if (passesBetweenStages(*symbol, stage.stage()))
        return "varying " + withoutPrefix(name).toString();
    if (symbol->kind == SymbolKind::Function)
        for (const Index overload : stage.symbolsNamed(name))
            if (stage.unit().symbol(overload).kind == SymbolKind::Function)
                return name + "() " + stage.unit().locate(stage.unit().symbol(overload).token).file;
    const Location at = referent.location();
    return QString("%1:%2:%3 %4").arg(at.file, QString::number(at.line), QString::number(at.column), name);
}

void forEachUse(CodeModel& model, const StageModel& stage, const QString& file, QStringView name,
                const QString& identity, const std::function<void(const Token&, const Referent&)>& visit)
{
    const std::vector<Token>& tokens = model.tokensOf(file);
    for (size_t index = 0; index < tokens.size(); ++index)
        if (tokens[index].text.endsWith(withoutPrefix(name)) &&
            withoutPrefix(tokens[index].text) == withoutPrefix(name))
            if (const Referent referent = resolve(model, stage, file, index);
                identityOf(referent, stage) == identity)
                visit(tokens[index], referent);
}

/// Whether the name would mean something else at that use, or be declared twice.
bool clashes(const StageModel& stage, const Location& use, const Referent& target, const QString& name)
{
    const Unit& unit = stage.unit();
    const Referent seen = lookUp(stage, name, stage.tokenFrom(use));
    if (target.member)
        return seen.macro ||
               std::ranges::count(unit.structOf(target.owner).members, name, &Struct::Member::name) > 0;
    return seen || std::ranges::any_of(stage.symbolsNamed(name), [&](Index other) {
               // A function's parameters and its outermost variables share one scope, and so one end.
               return target.macro || unit.symbol(other).scopeEnd == target.symbol->scopeEnd;
           });
}

/// Other projects use what is in an include folder, unless this one lies there too.
bool isInLibrary(const Project& project, const QString& file)
{
    return isLibraryPath(file) ||
           isInSharedFolder(project.sources.includeFolders, project.paths[Stage::Fragment], file);
}

/// The line of a macro whose word means this variable in some of its uses and another in others; 0 if there is
/// none.
int lineOfSharedWord(const StageModel& stage, const Referent& target)
{
    const Unit& unit = stage.unit();
    if (!target.symbol || target.symbol->kind == SymbolKind::Function)
        return 0;
    std::map<const QChar*, std::set<bool>> meansTarget; // By the text that a macro's tokens share.
    for (Index use = 0; use < std::ssize(unit.stream.tokens); ++use)
        if (const Index symbol = unit.isAt(use, target.symbol->name) ? stage.symbolAt(use) : -1; symbol >= 0)
            meansTarget[unit.token(use).text.data()].insert(&unit.symbol(symbol) == target.symbol);
    for (const MacroDefinition& macro : unit.stream.macros)
        for (const Token& token : macro.body)
            if (const auto found = meansTarget.find(token.text.data());
                found != meansTarget.end() && found->second.size() > 1)
                return token.line;
    return 0;
}

QString whyNotRenamed(const Referent& target, const QString& name)
{
    if (!target)
        return "Put the caret on a variable, function, struct or macro";
    if (!target.isUsers())
        return QString("'%1' is not declared in your files, so it keeps its name").arg(name);
    return name == "main" || name == "mainImage" ? QString("A shader needs its %1()").arg(name) : QString();
}

} // namespace

Location findDefinition(CodeModel& model, const Location& place)
{
    const StageModel& stage = model.stageOf(place.file);
    const TokenStream& stream = stage.unit().stream;
    if (const auto include = stream.includes.find({stream.files.indexOf(place.file), place.line});
        include != stream.includes.end())
        return {include->second, 1, 1};
    const std::optional<size_t> index = model.nameAt(place);
    Referent target = index ? resolve(model, stage, place.file, *index) : Referent();
    if (!target || target.isBuiltIn())
        return {};
    if (target.symbol && target.symbol->kind == SymbolKind::Function) // Its body, rather than a prototype.
        for (const Index other : stage.symbolsNamed(target.symbol->name))
            if (const Symbol& symbol = stage.unit().symbol(other);
                symbol.value >= 0 && symbol.parameters == target.symbol->parameters)
                target.symbol = &symbol;
    // From an input's own declaration, on to the stage that writes it.
    if (target.symbol && target.location().line == place.line && target.location().file == place.file &&
        passesBetweenStages(*target.symbol, stage.stage()))
        for (const StageModel* earlier : model.stages())
            if (const std::vector<Index> same = earlier->symbolsNamed(target.symbol->name);
                earlier->stage() < stage.stage() && !same.empty() &&
                earlier->unit().symbol(same.front()).global)
                return earlier->unit().locate(earlier->unit().symbol(same.front()).token);
    return target.location();
}

std::vector<Location> findUses(CodeModel& model, const Location& place)
{
    std::vector<Location> uses;
    const std::optional<size_t> index = model.nameAt(place);
    if (!index)
        return uses;
    const StageModel& stage = model.stageOf(place.file);
    if (const QString identity = identityOf(resolve(model, stage, place.file, *index), stage);
        !identity.isEmpty())
        forEachUse(model, stage, place.file, model.tokensOf(place.file)[*index].text, identity,
                   [&](const Token& token, const Referent&) { uses.push_back(placeOf(place.file, token)); });
    return uses;
}

std::vector<FunctionEntry> listFunctions(CodeModel& model, const QString& file)
{
    const Unit& unit = model.stageOf(file).unit();
    std::vector<FunctionEntry> entries;
    for (const Symbol& symbol : unit.symbols)
        if (symbol.kind == SymbolKind::Function && symbol.value >= 0 && unit.locate(symbol.token).file == file)
            entries.push_back({symbol.name, describe({&unit, &symbol}).declaration, unit.locate(symbol.token)});
    return entries;
}

QString faultOfName(const QString& name)
{
    TokenStream stream;
    const std::vector<Token> tokens = lex(name, 0, stream);
    if (tokens.size() != 1 || tokens[0].kind != TokenKind::Identifier || !tokens[0].is(name))
        return "A name is made of letters, digits and _, and does not start with a digit";
    if (isReserved(name) || name.startsWith("gl_") || name.contains("__"))
        return QString("GLSL keeps the name '%1' for itself").arg(name);
    return name.startsWith("lambent") ? "Names that start with 'lambent' are Lambent's own" : "";
}

Renaming rename(CodeModel& model, const Location& place, const QString& newName)
{
    const std::optional<size_t> index = model.nameAt(place);
    const StageModel& home = model.stageOf(place.file);
    const Referent target = index ? resolve(model, home, place.file, *index) : Referent();
    Renaming result{.oldName = target ? target.token().text.toString() : QString()};
    QString& refusal = result.change.refusal;
    refusal = whyNotRenamed(target, result.oldName);
    if (refusal.isEmpty() && isInLibrary(model.project(), target.location().file))
        refusal =
            QString("'%1' belongs to a library in an include folder, so it keeps its name").arg(result.oldName);
    if (const int line = refusal.isEmpty() ? lineOfSharedWord(home, target) : 0)
        refusal = QString("The macro on line %1 uses the name '%2' for this and for another variable")
                      .arg(line)
                      .arg(result.oldName);
    if (refusal.isEmpty() && !newName.isEmpty())
        refusal = faultOfName(newName);
    if (!refusal.isEmpty() || newName.isEmpty() || newName == result.oldName)
        return result;

    const QString identity = identityOf(target, home);
    const bool keepsPrefixes = identity.startsWith("varying ");
    result.isInput = target.symbol && target.symbol->global && target.symbol->storage != Storage::None;
    std::vector<const StageModel*> stages = model.stages();
    stages.push_back(&home);
    std::set<std::tuple<QString, int, int>> seen;
    std::vector<TextEdit> edits;
    for (const StageModel* stage : stages) {
        for (const QString& file : stage->unit().stream.files) {
            forEachUse(model, *stage, file, result.oldName, identity,
                       [&](const Token& token, const Referent& referent) {
                           const QString name =
                               keepsPrefixes ? token.text.chopped(withoutPrefix(token.text).size()).toString() +
                                                   withoutPrefix(newName).toString()
                                             : newName;
                           if (!referent.isUsers()) // Another stage takes that name from the library.
                               return;
                           if (isInLibrary(model.project(), file))
                               refusal = QString("%1 uses '%2', so it keeps its name")
                                             .arg(displayPath(file), result.oldName);
                           else if (clashes(*stage, placeOf(file, token), referent, name))
                               refusal = QString("'%1' already means something else, at line %2 of %3")
                                             .arg(name, QString::number(token.line), fileNameOf(file));
                           else if (seen.emplace(file, token.line, token.column).second)
                               edits.push_back({placeOf(file, token), name});
                       });
        }
    }
    if (refusal.isEmpty())
        result.change.edits = std::move(edits);
    return result;
}

} // namespace lambent::language
