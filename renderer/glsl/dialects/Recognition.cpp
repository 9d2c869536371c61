#include "dialects/Recognition.h"

#include "syntax/Lexer.h"
#include "syntax/StageInterface.h"

namespace lambent::glsl {
namespace {

constexpr int firstCoreVersion = 330;

bool mentions(const Specimen& stage, std::initializer_list<const char*> names)
{
    return std::ranges::any_of(names, [&](const char* name) { return stage.words.contains(name); });
}

bool takesForGranted(const Specimen& stage, std::initializer_list<QStringView> names)
{
    return std::ranges::any_of(stage.unit.nodes, [&](const Node& node) {
        return node.kind == NodeKind::Name && node.symbol < 0 &&
               std::ranges::count(names, stage.unit.token(node.token).text) > 0 &&
               std::ranges::count(stage.unit.symbols, stage.unit.token(node.token).text, &Symbol::name) == 0;
    });
}

bool isShadertoy(const Specimen& fragment)
{
    return (mentions(fragment, {"mainImage"}) && !defines(fragment.unit, u"main")) ||
           takesForGranted(fragment, {u"iResolution", u"iTime", u"iGlobalTime", u"iMouse", u"iChannel0"});
}

bool isThreeJs(const Specimen& stage, bool mayLackCamera)
{
    const TokenStream& stream = stage.unit.stream;
    // Without an include, these would be in a shader that sizes its own arrays.
    const bool countsLights = mentions(stage, {"NUM_DIR_LIGHTS", "NUM_POINT_LIGHTS", "NUM_SPOT_LIGHTS"}) &&
                              !mentions(stage, {"define", "const"});
    return stream.version == 0 && !stream.usesLibrary() &&
           (std::ranges::any_of(stream.files, isDialectPath) || countsLights ||
            takesForGranted(
                stage, {u"projectionMatrix", u"modelViewMatrix", u"NUM_DIR_LIGHTS", u"NUM_POINT_LIGHTS"}) ||
            (!mentions(stage, {"attribute", "gl_Vertex"}) && mentions(stage, {"gl_Position"}) &&
             takesForGranted(stage, {u"position"})) ||
            (mayLackCamera && takesForGranted(stage, {u"cameraPosition", u"viewMatrix"})));
}

bool usesFixedFunction(const Specimen& stage)
{
    static const QStringList beginnings{"gl_Light",     "gl_FrontM",     "gl_FrontL", "gl_FrontColor",
                                        "gl_ModelView", "gl_Normal",     "gl_Color",  "gl_TexCoord",
                                        "gl_MultiTex",  "gl_Projection", "gl_Fog",    "ftransform"};
    return std::ranges::any_of(stage.unit.stream.tokens, [](const Token& token) {
        return token.is(u"gl_Vertex") || std::ranges::any_of(beginnings, [&](const QString& start) {
                   return token.text.startsWith(start);
               });
    });
}

/// Going by one stage alone.
Dialect languageOf(const Specimen& stage)
{
    const TokenStream& stream = stage.unit.stream;
    if (stream.es)
        return stream.version == 100 ? Dialect::WebGl1 : Dialect::WebGl2;
    if (usesFixedFunction(stage))
        return Dialect::Legacy;
    if (stream.version != 0 || stream.usesLibrary())
        return stream.version == 0 || stream.version >= firstCoreVersion ? Dialect::Core : Dialect::Legacy;
    if (mentions(stage, {"precision", "highp", "mediump", "lowp"}))
        return mentions(stage, {"gl_FragColor", "gl_FragData", "attribute", "varying"}) ? Dialect::WebGl1
                                                                                        : Dialect::WebGl2;
    return mentions(stage, {"gl_FragColor", "gl_FragData", "attribute", "varying"}) ? Dialect::Legacy
                                                                                    : Dialect::Core;
}

} // namespace

QSet<QString> wordsOf(const QString& text)
{
    TokenStream scratch;
    QSet<QString> words;
    for (const Token& token : lex(text, 0, scratch))
        if (token.kind == TokenKind::Identifier)
            words << token.text.toString();
    return words;
}

bool defines(const Unit& unit, QStringView function)
{
    return std::ranges::any_of(unit.symbols, [function](const Symbol& symbol) {
        return symbol.kind == SymbolKind::Function && symbol.name == function && symbol.value >= 0;
    });
}

Dialect recognize(const Specimen& fragment, const Specimen* vertex)
{
    const bool library = fragment.unit.stream.usesLibrary();
    if (isShadertoy(fragment) && !(library && defines(fragment.unit, u"main")))
        return Dialect::Shadertoy;
    if (isThreeJs(fragment, !vertex) || (vertex && isThreeJs(*vertex, false)))
        return Dialect::ThreeJs;

    const Dialect language = languageOf(fragment);
    if (vertex) {
        const Dialect other = languageOf(*vertex);
        return usesFixedFunction(*vertex) || language == Dialect::Core ||
                       (language == Dialect::Legacy && other == Dialect::WebGl1 && !usesFixedFunction(fragment))
                   ? other
                   : language;
    }
    const std::vector<Index> inputs = inputsOf(fragment.unit);
    if (library || usesFixedFunction(fragment))
        return language;
    const auto readsOnly = [&](const char* varying) {
        return std::ranges::all_of(inputs,
                                   [&](Index input) { return fragment.unit.symbol(input).name == varying; });
    };
    if (readsOnly("v_texcoord") &&
        mentions(fragment, {"u_resolution", "u_time", "u_mouse", "u_buffer0", "u_doubleBuffer0"}))
        return Dialect::BookOfShaders;
    if (readsOnly("surfacePosition") && language != Dialect::Core &&
        mentions(fragment, {"resolution", "surfacePosition", "mouse"}))
        return Dialect::Sandbox;
    return language;
}

} // namespace lambent::glsl
