#include "analysis/ReferenceCompiler.h"

#include "hints/CompilerLog.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

namespace lambent {
namespace {

using namespace glsl;

constexpr PerStage<EShLanguage> languages{{EShLangCompute, EShLangVertex, EShLangTessControl,
                                           EShLangTessEvaluation, EShLangGeometry, EShLangFragment}};

bool isVersion(const Token& token)
{
    return token.kind == TokenKind::Directive && token.text.contains(u"version");
}

/// The stage as its own host would hand it to a compiler.
TokenStream asAtHome(const ProgramSource& program, Stage stage)
{
    const TokenStream& written = *program.untranslated[stage];
    const bool hosted = (program.dialect == Dialect::Shadertoy || program.dialect == Dialect::ThreeJs) &&
                        !written.usesLibrary();
    TokenStream stream = hosted ? program.stages[stage]->unit.stream : written;
    const auto hasPrecision = [](const Token& token) {
        return token.is(u"precision") || token.is(u"highp") || token.is(u"mediump");
    };
    // glslViewer also runs on desktop drivers, so a sketch is held to WebGL only if it prepares for that.
    const bool web = program.dialect == Dialect::WebGl1 ||
                     (isSketch(program.dialect) && std::ranges::any_of(stream.tokens, hasPrecision));
    QString head = hosted                 ? "#version 300 es"
                   : written.version != 0 ? QString("#version %1").arg(written.version) +
                                                (written.es && written.version > 100 ? " es" : "")
                   : written.usesLibrary() || program.dialect == Dialect::Core ? "#version 330"
                   : program.dialect == Dialect::WebGl2                        ? "#version 300 es"
                   : web                                                       ? "#version 100"
                   : isSketch(program.dialect)                                 ? "#version 120"
                                                                               : "#version 110";
    if (std::ranges::any_of(written.tokens, [](const Token& token) {
            return isVersion(token) && token.text.endsWith(u"compatibility");
        }))
        head += " compatibility";
    QStringList lines{head};
    if (head == "#version 100") // The preprocessor has dropped the lines that ask for these.
        lines << "#extension GL_OES_standard_derivatives : enable"
              << "#extension GL_EXT_shader_texture_lod : enable" << "#extension GL_EXT_frag_depth : enable";
    if (hosted)
        lines << "precision highp float; precision highp int; precision highp sampler3D;";

    std::erase_if(stream.tokens, isVersion);
    const Token place{.line = 1, .column = 1};
    for (qsizetype i = 0; i < lines.size(); ++i)
        stream.tokens.insert(stream.tokens.begin() + i,
                             place.respelled(stream.keep(lines[i]), TokenKind::Directive));
    return stream;
}

std::optional<Diagnostic> judgeForMacOs(const TokenStream& written)
{
    constexpr int newest = 410;
    const auto version = std::ranges::find_if(written.tokens, isVersion);
    if (version == written.tokens.end() || written.es)
        return std::nullopt;
    const Location at = written.locate(*version);
    if (written.version > newest)
        return warning(at, "macOS ends at GLSL 4.10. If nothing newer is needed, write #version 410",
                       "portability");
    if (written.version == 130 || version->text.endsWith(u"compatibility"))
        return warning(
            at, "macOS has GLSL 1.20 and the core profile, but neither 1.30 nor the compatibility profile",
            "portability");
    return std::nullopt;
}

} // namespace

QString refusalOfReference(Stage stage, const QByteArray& text)
{
    static const bool ready = glslang::InitializeProcess();
    glslang::TShader shader(languages[stage]);
    const char* data = text.constData();
    shader.setStrings(&data, 1);
    return ready && !shader.parse(GetDefaultResources(), 110, false, EShMsgDefault)
               ? QString::fromUtf8(shader.getInfoLog())
               : QString();
}

Diagnostics findUnportableElsewhere(const ProgramSource& program)
{
    Diagnostics found;
    // There is no use in advising GLSL 4.10 for what it does not have.
    const bool needsNewer =
        program.isCompute() || !program.resources.images.empty() || !program.resources.blocks.empty();
    for (const Stage stage : allStages) {
        if (!program.stages[stage] || isLibraryPath(program.paths[stage]))
            continue;
        if (const auto onMac = judgeForMacOs(*program.untranslated[stage]); onMac && !needsNewer)
            found.push_back(*onMac);
        TokenStream stream = asAtHome(program, stage);
        const QString version = stream.tokens.front().text.mid(QStringView(u"#version ").size()).toString();
        // Shadertoy has no controls, so a sketch that has some is already Lambent's.
        Rewrites controls;
        for (size_t i = 0; i + 3 < stream.tokens.size() && program.dialect == Dialect::Shadertoy; ++i)
            if (stream.tokens[i].is(u"uniform") && stream.tokens[i + 3].is(u"="))
                controls[static_cast<Index>(i)] = "const";
        const DriverText text(stream, controls);
        for (const LogEntry& entry :
             parseCompilerLog(refusalOfReference(stage, text.text()), Severity::Error)) {
            if (entry.severity != Severity::Error || entry.line == 0)
                continue;
            const Location at = text.locate(entry.line, 0, stream);
            const auto saidAlready = [&](const Diagnostic& old) {
                return old.code == "portability" && old.location.file == at.file &&
                       old.location.line == at.line;
            };
            // What glslang has not implemented, such as subroutines, is still GLSL.
            if (!isLibraryPath(at.file) && !entry.text.contains("not yet implemented") &&
                std::ranges::none_of(program.diagnostics, saidAlready))
                found.push_back(warning(at,
                                        QString("this driver takes it, but it is not valid under #version %1, "
                                                "and others refuse it. The reference compiler says: %2")
                                            .arg(version, asWritten(entry.text).simplified()),
                                        "portability"));
            break; // What follows is mostly the consequence.
        }
    }
    return found;
}

} // namespace lambent
