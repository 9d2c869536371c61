#include "dialects/Translation.h"

#include "dialects/Preludes.h"
#include "dialects/Subroutines.h"
#include "dialects/Zeroing.h"
#include "syntax/BuiltIns.h"
#include "syntax/TokenEditor.h"

namespace lambent::glsl {
namespace {

constexpr int coreVersion = 330;

QSet<QString> wordSet(const char* words)
{
    const QStringList list = QString(words).split(' ');
    return {list.begin(), list.end()};
}

QSet<QString> findLibraryUniforms()
{
    QSet<QString> names;
    for (const Symbol& symbol : wholeLibrary().symbols)
        if (symbol.storage == Storage::Uniform && !symbol.name.startsWith("lambent"))
            names << symbol.name;
    return names;
}

/// The core profile's word for an older one; empty if there is none.
QStringView successorOf(QStringView word, Stage stage)
{
    static const QHash<QStringView, QStringView> successors{{u"attribute", u"in"},
                                                            {u"texture1D", u"texture"},
                                                            {u"texture2D", u"texture"},
                                                            {u"texture3D", u"texture"},
                                                            {u"textureCube", u"texture"},
                                                            {u"texture2DRect", u"texture"},
                                                            {u"texture2DProj", u"textureProj"},
                                                            {u"texture1DLod", u"textureLod"},
                                                            {u"texture2DLod", u"textureLod"},
                                                            {u"texture3DLod", u"textureLod"},
                                                            {u"textureCubeLod", u"textureLod"},
                                                            {u"texture2DLodEXT", u"textureLod"},
                                                            {u"textureCubeLodEXT", u"textureLod"},
                                                            {u"texture2DProjLod", u"textureProjLod"},
                                                            {u"texture2DGradEXT", u"textureGrad"},
                                                            {u"textureCubeGradEXT", u"textureGrad"},
                                                            {u"gl_FragDepthEXT", u"gl_FragDepth"}};
    if (word == u"varying")
        return stage == Stage::Vertex ? u"out" : u"in";
    return successors.value(word);
}

/// Words that an older or a WebGL shader may use as names, and that the core profile reserves.
bool isReservedLater(QStringView word)
{
    static const QSet<QString> reserved =
        wordSet("flat smooth noperspective centroid layout sample patch subroutine filter active common "
                "partition uint packed row_major");
    return reserved.contains(QString::fromRawData(word.data(), word.size()));
}

/// Names of the user's that later versions took, as keywords or for built-in functions.
bool wasTakenLater(const QString& name)
{
    static const QSet<QString> functions = wordSet(
        "texture textureLod textureProj textureSize textureGrad texelFetch inverse transpose determinant "
        "outerProduct round trunc sinh cosh tanh modf isnan isinf noise1 noise2 noise3 noise4");
    return functions.contains(name) || isReservedLater(name);
}

/// The names that need the prefix, each with whether it is a function's.
QHash<QString, bool> findClashes(const Unit& unit, bool older)
{
    static const QSet<QString> libraryUniforms = findLibraryUniforms();
    static const QSet<QString> stillBuiltIn = wordSet(
        "gl_Position gl_PointSize gl_ClipDistance gl_CullDistance gl_FragCoord gl_FragDepth gl_in gl_out");
    QHash<QString, bool> clashes;
    for (const Symbol& symbol : unit.symbols) {
        const QString& file = unit.stream.files.at(unit.token(symbol.token).file);
        const bool function = symbol.kind == SymbolKind::Function;
        const bool hidesLibrary = symbol.storage == Storage::Uniform && libraryUniforms.contains(symbol.name) &&
                                  (!isLibraryPath(file) || isDialectPath(file));
        const bool reserved = symbol.global && symbol.name.startsWith("gl_") && !symbol.inBlock &&
                              !stillBuiltIn.contains(symbol.name);
        if (hidesLibrary || reserved || (function && isDialectPath(file) && symbol.name != "main") ||
            (older && wasTakenLater(symbol.name)))
            clashes[symbol.name] |= function;
    }
    return clashes;
}

std::optional<Unit> withCoreWords(const Unit& unit, Stage stage, bool older)
{
    const QHash<QString, bool> clashes = findClashes(unit, older);
    QSet<QStringView> own;
    QSet<Index> members;
    for (const Struct& structure : unit.structs)
        for (const Struct::Member& member : structure.members)
            members << member.token;
    for (const Symbol& symbol : unit.symbols) {
        members.remove(symbol.token); // That of a block without a name is a variable.
        if (symbol.kind == SymbolKind::Function)
            own << symbol.name;
    }

    TokenEditor editor(unit);
    const std::vector<Token>& tokens = unit.stream.tokens;
    for (Index index = 0; index < std::ssize(tokens); ++index) {
        const Token& token = unit.token(index);
        if (token.kind != TokenKind::Identifier)
            continue;
        if (members.contains(index) || unit.isAt(index - 1, u".")) {
            if (older && isReservedLater(token.text))
                editor.replace(index, renamePrefix + token.text.toString());
            continue;
        }
        const bool called = index + 1 < std::ssize(tokens) && unit.token(index + 1).is(u"(");
        const auto clash = clashes.constFind(QString::fromRawData(token.text.data(), token.text.size()));
        if (clash != clashes.constEnd() && (*clash || !called || token.text.startsWith(u"gl_")))
            editor.replace(index, renamePrefix + token.text.toString());
        else if (const QStringView word = successorOf(token.text, stage);
                 !word.isEmpty() && !own.contains(token.text))
            editor.replace(index, word.toString());
    }
    return editor.result();
}

/// To a fragment shader, these are what the vertex shader wrote under other names.
std::optional<Unit> withFrontColors(const Unit& unit)
{
    TokenEditor editor(unit);
    for (Index index = 0; const Token& token : unit.stream.tokens) {
        if (token.is(u"gl_Color") || token.is(u"gl_SecondaryColor"))
            editor.replace(index, "gl_Front" + token.text.mid(3).toString());
        ++index;
    }
    return editor.result();
}

/// Shadertoy declares a channel after what is put on it. Here the code decides, so that it compiles alone.
std::optional<Unit> withCubeChannels(const Unit& unit)
{
    TokenEditor editor(unit);
    for (const Node& call : unit.nodes) {
        for (size_t i = 0; call.kind == NodeKind::Call && i < call.children.size(); ++i) {
            const Node& argument = unit.node(call.children[i]);
            if (argument.kind != NodeKind::Name || argument.symbol < 0 || argument.type.name != "sampler2D")
                continue;
            const Symbol& sampler = unit.symbol(argument.symbol);
            const QStringView name = unit.token(call.token).text;
            const bool cube = call.symbol >= 0
                                  ? unit.symbol(call.symbol).parameters[i].name == "samplerCube"
                                  : name.startsWith(u"texture") && !name.contains(u"Proj") &&
                                        call.children.size() > 1 && unit.node(call.children[1]).type.rows == 3;
            if (cube && isDialectPath(unit.locate(sampler.token).file))
                editor.replace(sampler.typeToken, "samplerCube");
        }
    }
    return editor.result();
}

/// What is wrong with the call of mainImage() is wrong with the user's own.
void blameMainImage(TokenStream& stream)
{
    const auto isOurs = [&](const Token& token) {
        return stream.files.at(token.file).endsWith("/shadertoy-main.glsl");
    };
    const auto own = std::ranges::find_if(
        stream.tokens, [&](const Token& token) { return token.is(u"mainImage") && !isOurs(token); });
    const Token place = own != stream.tokens.end() ? *own : Token{.line = 1, .column = 1};
    for (Token& token : stream.tokens)
        if (isOurs(token))
            token = place.respelled(token.text, token.kind);
}

int versionFor(const TokenStream& stream, const DriverFacts& driver)
{
    constexpr int es300 = 300;
    constexpr int coversEs310 = 450;
    if (stream.es)
        return stream.version > es300 ? std::min(driver.version, coversEs310) : coreVersion;
    return isLowered(stream, driver) ? driver.version : std::max(stream.version, coreVersion);
}

/// The version first and then the extensions, wherever a prelude or a lenient browser has left them.
TokenStream withHead(TokenStream stream, const DriverFacts& driver)
{
    std::vector<Token>& tokens = stream.tokens;
    const auto begins = [](QStringView directive) {
        return [directive](const Token& token) {
            return token.kind == TokenKind::Directive && token.text.mid(1).trimmed().startsWith(directive);
        };
    };
    const auto stated = std::ranges::find_if(tokens, begins(u"version"));
    const Token place = stated != tokens.end() ? *stated : Token{.line = 1, .column = 1};
    std::erase_if(tokens, begins(u"version"));
    std::vector<Token> extensions;
    std::ranges::copy_if(tokens, std::back_inserter(extensions), begins(u"extension"));
    std::erase_if(tokens, begins(u"extension"));
    tokens.insert(tokens.begin(), extensions.begin(), extensions.end());

    const QString packing = "GL_ARB_shading_language_packing";
    const auto packs = [](const Token& token) { return token.text.endsWith(u"2x16"); };
    if (driver.extensions.contains(packing) && std::ranges::any_of(tokens, packs))
        tokens.insert(tokens.begin(), place.respelled(stream.keep("#extension " + packing + " : enable"),
                                                      TokenKind::Directive));
    tokens.insert(tokens.begin(),
                  place.respelled(stream.keep(QString("#version %1 core").arg(versionFor(stream, driver))),
                                  TokenKind::Directive));
    return stream;
}

} // namespace

bool isLowered(const TokenStream& stream, const DriverFacts& driver)
{
    return stream.version == 460 && driver.version == 450;
}

Surroundings surroundingsOf(Dialect dialect, const DriverFacts& driver)
{
    const bool es3 = dialect == Dialect::WebGl2 || dialect == Dialect::ThreeJs || dialect == Dialect::Shadertoy;
    const bool es = dialect != Dialect::Core && dialect != Dialect::Legacy;
    Surroundings surroundings{driver.extensions, es3 ? 300 : es ? 100 : 110, es};
    if (dialect == Dialect::ThreeJs || dialect == Dialect::Shadertoy)
        surroundings.before << QString("%1/%2-macros.glsl")
                                   .arg(dialectFolder, dialect == Dialect::ThreeJs ? "three" : "shadertoy");
    return surroundings;
}

Unit translate(Unit unit, Stage stage, Dialect dialect, const DriverFacts& driver)
{
    if (hasErrors(unit.stream.diagnostics))
        return unit;
    const auto adopt = [&unit](std::optional<Unit> changed) {
        if (changed)
            unit = std::move(*changed);
    };
    const int version = unit.stream.version;
    const bool web =
        version != 0 ? unit.stream.es || dialect == Dialect::Shadertoy : surroundingsOf(dialect, {}).es;
    const bool older = dialect != Dialect::Core && (version < coreVersion || unit.stream.es);

    if (web)
        adopt(withZeroedVariables(unit));
    if (dialect == Dialect::Legacy && stage == Stage::Fragment)
        adopt(withFrontColors(unit));
    adopt(withPrelude(unit, stage, dialect));
    if (dialect == Dialect::Shadertoy) {
        blameMainImage(unit.stream);
        adopt(withCubeChannels(unit));
    }
    adopt(withCoreWords(unit, stage, older));
    adopt(withoutSubroutines(unit));

    TokenStream headed = withHead(unit.stream, driver);
    const auto sameKind = [](const Token& a, const Token& b) { return a.kind == b.kind; };
    if (!std::ranges::equal(headed.tokens, unit.stream.tokens, sameKind))
        return parse(std::move(headed));
    unit.stream = std::move(headed);
    return unit;
}

} // namespace lambent::glsl
