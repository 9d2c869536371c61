#include "language/Completion.h"

#include "language/Help.h"
#include "syntax/BuiltIns.h"
#include "syntax/Preprocessor.h"

#include <QDir>

#include <ranges>

namespace lambent::language {

using namespace glsl;
using Kind = Completion::Kind;

namespace {

Completion offer(const Referent& referent)
{
    const Description description = describe(referent);
    const Symbol* symbol = referent.symbol;
    const Kind kind = referent.macro ? (referent.macro->takesArguments ? Kind::Function : Kind::Variable)
                      : symbol && symbol->kind == SymbolKind::Function ? Kind::Function
                      : symbol && symbol->kind == SymbolKind::Struct   ? Kind::Type
                                                                       : Kind::Variable;
    const QString detail = referent.macro       ? "macro"
                           : kind == Kind::Type ? "struct"
                                                : toString(symbol ? symbol->type : referent.member->type);
    const bool isStandIn = referent.isBuiltIn() && symbol->type.base == BaseType::Unknown;
    return {referent.token().text.toString(), kind, isStandIn ? QString() : detail, description.declaration,
            description.comment};
}

std::vector<Completion> words(std::initializer_list<std::pair<const char*, const char*>> table)
{
    std::vector<Completion> items;
    for (const auto& [word, help] : table)
        items.push_back({.name = word, .comment = help});
    return items;
}

std::vector<Completion> membersOf(const Unit& unit, const Type& type)
{
    std::vector<Completion> items;
    if (type.arraySize != 0) {
        items.push_back({"length", Kind::Function, "int", "int length()", "How many elements the array has."});
    } else if (type.base == BaseType::Struct) {
        for (const Struct::Member& member : unit.structOf(type).members)
            items.push_back(offer({.unit = &unit, .member = &member, .owner = type}));
    } else if (type.isNumeric() && type.columns == 1 && type.rows > 1) {
        for (const char* swizzle :
             {"x", "y", "z", "w", "xy", "xyz", "xz", "yz", "zw", "yx", "r", "g", "b", "a", "rgb", "rg"})
            if (const QString name = swizzle; isSwizzle(name, type.rows))
                items.push_back({name, Kind::Variable, toString({type.base, static_cast<int>(name.size())})});
    }
    return items;
}

/// `typed` is what follows the quote or bracket.
std::vector<Completion> filesFor(const Sources& sources, const QString& file, const QString& typed)
{
    constexpr size_t mostFiles = 2000;
    const QString folder = typed.left(typed.lastIndexOf('/') + 1);
    QStringList names;
    if (folder.isEmpty())
        for (const QString& name : QDir(libraryFolder).entryList({"*.glsl"}))
            names << "lambent/" + name;
    for (const QString& root : foldersToSearch(sources, file, folder)) {
        if (isBuiltInPath(root) && !folder.startsWith("lambent/"))
            continue;
        const QDir dir(resolvePath(root, folder));
        for (const QString& name :
             dir.entryList({"*.glsl", "*.glslinc", "*.inc", "*.h", "*.frag", "*.vert"}, QDir::Files))
            if (dir.filePath(name) != file && !(isBuiltInPath(root) && name.endsWith(".vert")))
                names << name;
        for (const QString& name :
             isBuiltInPath(root) ? QStringList() : dir.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            names << name + '/';
    }
    names.removeDuplicates();
    std::vector<Completion> items;
    for (const QString& name : names.mid(0, mostFiles))
        items.push_back({name, Kind::File});
    return items;
}

/// Each file of the library, with what it includes.
const std::map<QString, Unit>& libraryFiles()
{
    static const std::map<QString, Unit> files = [] {
        std::map<QString, Unit> units;
        for (const QFileInfo& file : QDir(libraryFolder).entryInfoList({"*.glsl"}))
            units.emplace(file.filePath(), parse(preprocess(file.filePath(), {})));
        return units;
    }();
    return files;
}

class NameList {
public:
    explicit NameList(const StageModel& stage) : m_stage(stage), m_unit(stage.unit()) {}

    std::vector<Completion> at(Index token, bool offersLibrary)
    {
        for (const Symbol& symbol : m_unit.symbols | std::views::reverse)
            if (symbol.token < token && token < symbol.scopeEnd &&
                m_unit.stream.isUsers(m_unit.token(symbol.token)))
                add({&m_unit, &symbol});
        for (const MacroDefinition& macro : m_unit.stream.macros)
            if (!macro.body.empty())
                add({.unit = &m_unit, .macro = &macro});
        for (const QString& type : everydayTypes())
            m_items.push_back({type, Kind::Type});
        for (const Symbol& symbol : m_unit.symbols)
            if (symbol.global && symbol.token < token)
                add({&m_unit, &symbol});
        const int version = m_unit.stream.es ? 330 : std::max(m_unit.stream.version, 330);
        for (const Symbol& symbol : builtIns().symbols)
            if (symbol.global && symbol.kind != SymbolKind::Struct &&
                isAvailable(symbol, m_stage.stage(), version))
                add({&builtIns(), &symbol});
        for (const auto& [word, help] : keywords())
            if (word != "discard" || m_stage.stage() == Stage::Fragment)
                m_items.push_back({.name = word, .comment = help});
        if (offersLibrary)
            for (const auto& [file, unit] : libraryFiles())
                addLibraryFile(file, unit);
        return std::move(m_items);
    }

private:
    bool add(const Referent& referent)
    {
        const QStringView name = referent.token().text;
        if (m_names.contains(name) || name.startsWith(u"lambent") || name == u"main")
            return false;
        m_names << name;
        m_items.push_back(offer(referent));
        return true;
    }

    void addLibraryFile(const QString& file, const Unit& library)
    {
        const auto isTaken = [&](const Symbol& symbol) {
            const Referent seen = symbol.global
                                      ? lookUp(m_stage, symbol.name, std::numeric_limits<Index>::max() - 1)
                                      : Referent();
            return seen && seen.isUsers();
        };
        if (m_unit.stream.files.contains(file) || std::ranges::any_of(library.symbols, isTaken))
            return;
        for (const Symbol& symbol : library.symbols)
            if (symbol.global && library.token(symbol.token).file == 0 && add({&library, &symbol}))
                m_items.back().include = "#include <" + displayPath(file) + '>';
    }

    const StageModel& m_stage;
    const Unit& m_unit;
    QSet<QStringView> m_names;
    std::vector<Completion> m_items;
};

/// Below the #version and the includes that the file begins with.
int lineForInclude(std::span<const Token> tokens)
{
    int line = 1;
    for (size_t i = 0; i + 1 < tokens.size() && (!tokens[i].startsLine || tokens[i].is(u"#")); ++i)
        if (tokens[i].startsLine &&
            (tokens[i + 1].is(u"version") || tokens[i + 1].is(u"include") || tokens[i + 1].is(u"extension")))
            line = tokens[i].line + 1;
    return line;
}

/// `line` is the directive's tokens before the word.
std::optional<Completions> completeDirective(CodeModel& model, const Location& place,
                                             std::span<const Token> line, int column)
{
    if (line.size() == 1)
        return {{words({{"include", "Reads another file here."},
                        {"define", "Gives a name to some text."},
                        {"version", "Which GLSL this is, such as 330 core."},
                        {"if", ""},
                        {"ifdef", ""},
                        {"ifndef", ""},
                        {"else", ""},
                        {"elif", ""},
                        {"endif", ""},
                        {"undef", ""},
                        {"extension", ""}}),
                 column}};
    if (line[1].is(u"include") && line.size() > 2) {
        const QString typed = model.lineAt(place).left(place.column - 1).mid(line[2].column);
        if (typed.contains('"') || typed.contains('>'))
            return Completions();
        return {{filesFor(model.project().sources, place.file, typed),
                 line[2].column + 2 + static_cast<int>(typed.lastIndexOf('/'))}};
    }
    if (line[1].is(u"define"))
        return line.size() > 2 ? std::nullopt : std::optional(Completions());
    Completions macros{.column = column};
    const Unit& unit = model.stageOf(place.file).unit();
    if (line[1].text.contains(u"if") || line[1].is(u"undef"))
        for (const MacroDefinition& macro : unit.stream.macros)
            macros.items.push_back(offer({.unit = &unit, .macro = &macro}));
    return macros;
}

/// After a type comes a new name, which nobody can suggest.
bool declaresName(const StageModel& stage, const Token& previous, const Location& place)
{
    const Referent type = lookUp(stage, previous.text, stage.tokenFrom(place));
    return previous.line == place.line && (builtInType(previous.text) || previous.is(u"struct") ||
                                           (type.symbol && type.symbol->kind == SymbolKind::Struct));
}

} // namespace

Completions complete(CodeModel& model, const Location& place, bool inComment)
{
    if (inComment) {
        const QString before = model.lineAt(place).left(place.column - 1);
        const auto at = static_cast<int>(before.lastIndexOf('@'));
        if (at < 0 || before.mid(at).contains(' '))
            return {};
        return {words({{"range", "The two ends of this uniform's slider: @range 0 10"},
                       {"color", "Gives this uniform a color picker."},
                       {"choice", "Gives this int a dropdown: @choice Phong | Blinn"},
                       {"texture", "Marks a sampler that takes a picture."},
                       {"allow", "Silences a warning by its code: @allow unnormalized"}}),
                at + 2};
    }
    const std::vector<Token>& tokens = model.tokensOf(place.file);
    size_t before = model.countBefore(place);
    const bool touches = before > 0 && tokens[before - 1].line == place.line &&
                         tokens[before - 1].column + tokens[before - 1].length >= place.column;
    const int column =
        touches && tokens[before - 1].kind == TokenKind::Identifier ? tokens[--before].column : place.column;
    if (before > 0 && tokens[before - 1].line == place.line)
        if (const size_t start = startOfLine(tokens, before - 1); tokens[start].is(u"#"))
            if (auto found =
                    completeDirective(model, place, std::span(tokens).subspan(start, before - start), column))
                return std::move(*found);

    const StageModel& stage = model.stageOf(place.file);
    const Location word{place.file, place.line, column};
    if (before > 0 && tokens[before - 1].is(u"."))
        return {membersOf(stage.unit(), typeBeforeDot(model, stage, place.file, before - 1)), column};
    if (before > 0 && ((touches && column == place.column && tokens[before - 1].kind == TokenKind::Number) ||
                       declaresName(stage, tokens[before - 1], word)))
        return {};
    return {NameList(stage).at(stage.tokenFrom(word), model.project().dialect == Dialect::Core), column,
            lineForInclude(tokens)};
}

} // namespace lambent::language
