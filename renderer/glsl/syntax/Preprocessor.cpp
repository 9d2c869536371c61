#include "syntax/Preprocessor.h"

#include "base/Paths.h"
#include "syntax/Condition.h"
#include "syntax/Lexer.h"
#include "syntax/Redeclarations.h"

#include <QDir>
#include <QScopeGuard>

namespace lambent::glsl {
namespace {

using Line = std::span<const Token>;

QStringView textOf(Line line)
{
    return line.empty() ? QStringView() : QStringView(line.front().text.begin(), line.back().text.end());
}

/// The line without its comments and unusual spaces.
QString plainTextOf(Line line)
{
    QString text;
    for (const Token& token : line)
        text.append(token.spaceBefore && !text.isEmpty() ? " " : "").append(token.text);
    return text;
}

/// Desktop GLSL has all that these add.
bool isWebGlExtension(QStringView name)
{
    return name == u"GL_OES_standard_derivatives" || name == u"GL_EXT_shader_texture_lod" ||
           name == u"GL_EXT_frag_depth" || name == u"GL_EXT_draw_buffers";
}

class Preprocessor {
public:
    Preprocessor(const Sources& sources, const Surroundings& surroundings)
        : m_sources(sources), m_surroundings(surroundings),
          m_macros(
              m_stream, m_history, [this](QStringView name) { return isPredefined(name); },
              surroundings.version)
    {
    }

    TokenStream run(const QString& path)
    {
        try {
            m_stream.files << path;
            m_history.beginReading(0, {});
            m_history.readOnlyOnce();
            for (const QString& file : m_surroundings.before)
                processIncluded(addFile(file, readSource(m_sources, file)), 1);
            m_tokensBefore = m_stream.tokens.size();
            processLines(lexFile(readSource(m_sources, path), 0), 0);
            for (const QString& file : m_surroundings.after)
                processFooter(file);
            if (!m_isRepeated.empty()) {
                m_isRepeated.resize(m_stream.tokens.size());
                dropRedeclarations(m_stream, m_isRepeated);
            }
            checkOutput();
        } catch (const Failure& failure) {
            m_stream.diagnostics.push_back(failure.diagnostic());
        }
        return std::move(m_stream);
    }

private:
    struct Conditional {
        Token opening;
        bool active = false;
        bool decided = false; ///< A branch was taken, or the whole of it is switched off.
        bool afterElse = false;
    };
    using Conditionals = std::vector<Conditional>;

    [[noreturn]] void fail(const Token& at, const QString& text, const char* code = "preprocessor") const
    {
        throw Failure(error(m_stream.locate(at), text, code));
    }

    bool isPredefined(QStringView name) const
    {
        constexpr int firstWithProfiles = 150;
        if (name == u"GL_ES" || name == u"GL_FRAGMENT_PRECISION_HIGH" || isWebGlExtension(name))
            return m_stream.version != 0 ? m_stream.es : m_surroundings.es;
        if (name == u"GL_core_profile")
            return !m_stream.es && m_stream.version >= firstWithProfiles;
        if (name == u"GL_compatibility_profile")
            return m_isCompatible;
        return m_surroundings.defined.contains(name.toString());
    }

    std::vector<Token> lexFile(const QString& text, int file)
    {
        m_sizeRead += text.size();
        if (m_sizeRead > sourceSizeLimit)
            fail({.file = file}, "the shader and its includes are larger than the limit of 4 MB", "limit");
        return lex(text, file, m_stream);
    }

    /// Returns the file's index.
    int addFile(const QString& path, const QString& text)
    {
        const auto file = static_cast<int>(m_stream.files.size());
        m_stream.files << path;
        m_lexed[file] = lexFile(text, file);
        return file;
    }

    OutputPosition position() { return m_scanner.positionAfter(m_stream.tokens); }

    void processIncluded(int file, int depth)
    {
        m_history.beginReading(file, position());
        const auto end = qScopeGuard([this] { m_history.endReading(position()); });
        // Only three.js's chunks have statements; the rest of Lambent's files just declare.
        if (isLibraryPath(m_stream.files[file]) && !isDialectPath(m_stream.files[file]))
            m_history.readOnlyOnce();
        m_macros.numberingOf(file) = {};
        processLines(m_lexed[file], depth);
    }

    void processAgain(int file, const Token& at, int depth)
    {
        m_tokensReadAgain += std::ssize(m_lexed[file]);
        if (m_tokensReadAgain > sourceSizeLimit)
            fail(at,
                 "the files that are included more than once come to more than the limit of 4 MB. Put #pragma "
                 "once in those that are needed only once",
                 "limit");
        const size_t first = m_stream.tokens.size();
        processIncluded(file, depth);
        m_isRepeated.resize(first);
        m_isRepeated.resize(m_stream.tokens.size(), true);
    }

    /// A footer calls mainImage(). A sketch that has no such function may have a macro in its place, which is
    /// the only one of the user's that Lambent's code is to see.
    void processFooter(const QString& path)
    {
        const int file = addFile(path, readSource(m_sources, path));
        const auto isEntry = [](const Token& token) { return token.is(u"mainImage"); };
        const auto macro = std::ranges::find_if(m_stream.macros, isEntry, &MacroDefinition::name);
        if (macro != m_stream.macros.end() && std::ranges::none_of(m_stream.tokens, isEntry))
            for (Token& token : m_lexed[file])
                token = isEntry(token) ? macro->name : token;
        processIncluded(file, 1);
    }

    void forgivingly(const std::function<void()>& step)
    {
        try {
            step();
        } catch (const Failure& failure) {
            if (!m_surroundings.forgiving || failure.diagnostic().code == "limit")
                throw;
        }
    }

    void processLines(const std::vector<Token>& tokens, int depth)
    {
        const auto startsDirective = [](const Token& token) { return token.startsLine && token.is(u"#"); };

        Conditionals open;
        for (auto begin = tokens.begin(), end = begin; begin != tokens.end(); begin = end) {
            const bool active = open.empty() || open.back().active;
            const bool isDirective = startsDirective(*begin);
            end = isDirective ? std::find_if(begin + 1, tokens.end(),
                                             [](const Token& token) { return token.startsLine; })
                              : std::find_if(begin, tokens.end(), startsDirective);
            const Line line(begin, end);
            forgivingly([&] {
                if (!isDirective && active)
                    m_macros.expand(line, m_stream.tokens);
                else if (isDirective && line.size() > 1 &&
                         !processConditional(line[1], line.subspan(2), open) && active)
                    processDirective(line, depth);
            });
        }
        if (!open.empty())
            fail(open.back().opening, QString("this #%1 has no #endif").arg(open.back().opening.text));
    }

    bool processConditional(const Token& name, Line rest, Conditionals& open)
    {
        if (name.is(u"if") || name.is(u"ifdef") || name.is(u"ifndef"))
            open.push_back({.opening = name, .decided = !open.empty() && !open.back().active});
        else if (!name.is(u"elif") && !name.is(u"else") && !name.is(u"endif"))
            return false;
        else if (open.empty())
            fail(name, QString("this #%1 has no #if").arg(name.text));

        if (name.is(u"endif")) {
            open.pop_back();
            return true;
        }
        Conditional& conditional = open.back();
        if (std::exchange(conditional.afterElse, name.is(u"else")))
            fail(name, QString("#%1 cannot follow #else").arg(name.text));
        conditional.active = !conditional.decided && holds(name, rest);
        conditional.decided |= conditional.active;
        return true;
    }

    bool holds(const Token& name, Line rest)
    {
        if (name.is(u"else"))
            return true;
        if (name.is(u"ifdef") || name.is(u"ifndef"))
            return m_macros.isDefined(macroName(name, rest)) == name.is(u"ifdef");
        m_stream.conditions.emplace(name.file, name.line);
        m_macros.setDeciding(true);
        const std::optional<bool> truth = evaluateCondition(rest, m_macros);
        m_macros.setDeciding(false);
        if (!truth)
            fail(name, QString("#%1 needs a condition made of whole numbers").arg(name.text));
        return *truth;
    }

    QStringView macroName(const Token& name, Line rest) const
    {
        if (rest.empty() || rest[0].kind != TokenKind::Identifier)
            fail(name, QString("#%1 needs a macro's name").arg(name.text));
        return rest[0].text;
    }

    void processDirective(Line line, int depth)
    {
        const Token& name = line[1];
        const Line rest = line.subspan(2);
        if (name.is(u"define"))
            m_macros.define(name, rest);
        else if (name.is(u"undef"))
            m_macros.undefine(name, macroName(name, rest));
        else if (name.is(u"include"))
            include(name, rest, depth);
        else if (name.is(u"error"))
            fail(name, "#error " + plainTextOf(rest));
        else if (name.is(u"version"))
            setVersion(line, depth);
        else if (name.is(u"extension") || name.is(u"pragma"))
            passOn(line);
        else if (name.is(u"iUniform"))
            declareUniform(name, rest);
        else if (name.text.startsWith(u"iChannel"))
            noteChannel(name, rest);
        else if (name.is(u"iKeyboard"))
            fail(name, "Lambent gives a shader no keyboard");
        else if (name.is(u"line"))
            renumber(line);
        else if (!name.is(u"StrictCompatibility"))
            fail(name, QString("there is no directive #%1").arg(name.text));
    }

    /// `#iUniform float gain = 1.0 in { 0, 3 } step 0.1`, as editors for Shadertoy take it.
    void declareUniform(Token name, Line rest)
    {
        const auto end =
            std::ranges::find_if(rest, [](const Token& t) { return t.is(u"in") || t.is(u"step"); });
        const bool color = !rest.empty() && rest[0].is(u"color3");
        const QString range =
            plainTextOf({end, rest.end()}).section('{', 1).section('}', 0, 0).replace(',', ' ');
        m_stream.comments[{name.file, name.line}] = m_stream.keep(color ? "@color" : "@range " + range);
        name.text = u"uniform";
        std::vector<Token> tokens{name};
        for (Token token : Line(rest.begin(), end)) {
            token.text = token.is(u"color3") ? u"vec3" : token.text;
            tokens.push_back(token);
        }
        tokens.push_back(tokens.back().respelled(u";", TokenKind::Punctuator));
        m_macros.expand(tokens, m_stream.tokens);
    }

    /// `#iChannel0 "file://wood.png"`, or one of its settings, as in `#iChannel0::WrapMode "Clamp"`.
    void noteChannel(const Token& name, Line rest)
    {
        constexpr size_t mostLines = 64;
        const bool isSetting = rest.size() > 3 && rest[0].is(u":") && rest[1].is(u":");
        if (rest.empty() || !rest[isSetting ? 3 : 0].is(u"\"") || ++m_channelLines > mostLines)
            return;
        // The tokens will not do, since "file://" starts a comment.
        const QString value = readSource(m_sources, m_stream.files[name.file])
                                  .section('\n', name.line - 1, name.line - 1)
                                  .section('"', 1, 1);
        ChannelLines& channel = m_stream.channels[name.text.toString()];
        (isSetting ? channel.settings[rest[2].text.toString()] : channel.source) = value;
    }

    /// #line changes __LINE__ and __FILE__. Messages always name the real place.
    void renumber(Line line)
    {
        constexpr int firstWithExactLines = 330;
        constexpr int largest = 1 << 30;
        std::vector<Token> numbers;
        m_macros.expand(line.subspan(2), numbers);
        if (numbers.empty() || numbers[0].kind != TokenKind::Number)
            return;
        // Older versions of GLSL give the number to the directive's own line, and newer ones to the next.
        const bool namesNext = m_stream.version >= firstWithExactLines || isPredefined(u"GL_ES");
        Macros::Numbering& numbering = m_macros.numberingOf(line[1].file);
        numbering.lineOffset =
            std::min(numbers[0].text.toInt(), largest) - line.back().line - (namesNext ? 1 : 0);
        if (numbers.size() > 1 && numbers[1].kind == TokenKind::Number)
            numbering.file = numbers[1].text.toInt();
    }

    void setVersion(Line line, int depth)
    {
        if (depth > 0 && m_stream.version != 0)
            return; // An include may have its own, to be checked alone.
        if (m_stream.tokens.size() > m_tokensBefore)
            fail(line[1], "#version must come first, and only once");
        m_stream.version = line.size() > 2 ? line[2].text.toInt() : 0;
        if (m_stream.version <= 0)
            fail(line[1], "#version needs a number, such as 330");
        m_stream.es = m_stream.version == 100 || line.back().is(u"es");
        m_isCompatible = line.back().is(u"compatibility");
        passOn(line);
    }

    void passOn(Line line)
    {
        if (line.size() > 2 && line[2].is(u"once"))
            m_history.readOnlyOnce();
        // These ask for what has been done here already.
        if (line.size() > 2 &&
            (line[2].is(u"once") || line[2].is(u"GL_GOOGLE_include_directive") ||
             line[2].is(u"GL_GOOGLE_cpp_style_line_directive") ||
             line[2].is(u"GL_ARB_shading_language_include") || isWebGlExtension(line[2].text)))
            return;
        Token& token = m_stream.tokens.emplace_back(line.front());
        token.kind = TokenKind::Directive;
        token.length = static_cast<int>(textOf(line).size());
        token.text = m_stream.keep(plainTextOf(line));
    }

    void include(const Token& name, Line rest, int depth)
    {
        const QStringView quoted = textOf(rest);
        const bool wellFormed =
            quoted.size() > 2 &&
            (quoted.front() == u'<' ? quoted.back() == u'>' : quoted.front() == u'"' && quoted.back() == u'"');
        if (!wellFormed) {
            for (const Token& token : rest)
                if (token.kind == TokenKind::Stray && describeStray(token, m_stream).fix)
                    throw Failure(describeStray(token, m_stream));
            fail(name, "#include needs a file name in \"quotes\" or <brackets>");
        }
        Token at = rest.front();
        at.length = static_cast<int>(quoted.size());

        const QString wanted = quoted.mid(1).chopped(1).toString().replace('\\', '/');
        const QString found = findInclude(m_sources, m_stream.files[name.file], wanted);
        const QString chunk = QString("%1/three/%2.glsl").arg(dialectFolder, wanted);
        const bool namesChunk = quoted.front() == u'<' && !wanted.contains('.') && !QFile::exists(found);
        if (namesChunk && !QFile::exists(chunk))
            fail(at,
                 QString("%1 looks like a chunk of three.js, and Lambent has only these: %2. Paste the chunk's "
                         "code in its place")
                     .arg(quoted,
                          QDir(QString(dialectFolder) + "/three").entryList().join(", ").remove(".glsl")),
                 "include");
        const QString path = namesChunk ? chunk : found;
        m_stream.includes[{name.file, name.line}] = path;
        const auto known = static_cast<int>(m_stream.files.indexOf(path));
        if (known >= 0 && !m_history.shouldReadAgain(known, position()))
            return;
        if (depth >= includeDepthLimit)
            fail(at, QString("includes are nested deeper than the limit of %1").arg(includeDepthLimit),
                 "limit");
        if (known >= 0)
            processAgain(known, at, depth + 1);
        else
            processIncluded(addFile(path, readInclude(path, wanted, at)), depth + 1);
    }

    QString readInclude(const QString& path, const QString& wanted, const Token& at)
    {
        try {
            return readSource(m_sources, path);
        } catch (const Failure& failure) {
            m_stream.files << path; // It is watched, in case it appears.
            if (isBuiltInPath(path) && !isLibraryPath(path) && failure.diagnostic().code != "outside")
                fail(at,
                     QString("cannot include %1: this shader has no folder yet. Save the scene first, or add "
                             "an include folder in the preferences")
                         .arg(wanted),
                     "include");
            const bool mayBeElsewhere = failure.diagnostic().code == "missing-file" && wanted.contains('/') &&
                                        !wanted.startsWith('.') && !isLibraryPath(path);
            fail(
                at,
                QString("cannot include %1: %2%3")
                    .arg(
                        displayPath(path), failure.diagnostic().text,
                        mayBeElsewhere
                            ? ". If it is part of a library, add that to the include folders in the preferences"
                            : ""),
                "include");
        }
    }

    void checkOutput()
    {
        constexpr size_t mostStrays = 20;
        int depth = 0;
        qsizetype size = 0;
        for (const Token& token : m_stream.tokens) {
            size += token.text.size();
            if (size > sourceSizeLimit)
                fail(token, "the shader is larger than the limit of 4 MB after includes and macros", "limit");
            if (token.kind == TokenKind::Stray && m_stream.diagnostics.size() < mostStrays)
                m_stream.diagnostics.push_back(describeStray(token, m_stream));
            depth = std::max(depth + nestingOf(token), 0);
            if (depth > bracketDepthLimit)
                fail(token, QString("brackets are nested deeper than the limit of %1").arg(bracketDepthLimit),
                     "limit");
        }
    }

    const Sources& m_sources;
    const Surroundings& m_surroundings;
    TokenStream m_stream;
    IncludeHistory m_history;
    Macros m_macros;
    std::map<int, std::vector<Token>> m_lexed; ///< The included files, by index.
    std::vector<bool> m_isRepeated;            ///< For each token of the output. Empty if none is.
    OutputScanner m_scanner;
    bool m_isCompatible = false;
    qsizetype m_sizeRead = 0;
    qsizetype m_tokensReadAgain = 0;
    size_t m_channelLines = 0;
    size_t m_tokensBefore = 0;
};

} // namespace

TokenStream preprocess(const QString& path, const Sources& sources, const Surroundings& surroundings)
{
    return Preprocessor(sources, surroundings).run(path);
}

} // namespace lambent::glsl
