#include "syntax/Preprocessor.h"

#include "hints/CompilerLog.h"
#include "support/Folder.h"
#include "syntax/DriverText.h"

#include <gtest/gtest.h>

#include <random>

namespace lambent::glsl {
namespace {

TokenStream run(const QString& text, Sources others = {})
{
    others.texts["/main.frag"] = text;
    return preprocess("/main.frag", others, {.defined = {"GL_ARB_known"}});
}

QString expanded(const QString& text)
{
    const TokenStream stream = run(text);
    EXPECT_EQ(test::listed(stream.diagnostics), "");
    QStringList words;
    for (const Token& token : stream.tokens)
        words << token.text.toString();
    return words.join(' ');
}

QString complaint(const QString& text, const Sources& others = {})
{
    return QString::fromStdString(test::listed(run(text, others).diagnostics));
}

TEST(Preprocessor, ExpandsMacrosAsC)
{
    EXPECT_EQ(expanded("#define SQ(x) ((x) * (x))\nSQ(SQ(a))"),
              "( ( ( ( a ) * ( a ) ) ) * ( ( ( a ) * ( a ) ) ) )");
    EXPECT_EQ(expanded("#define A B + 1\n#define B A - 1\nA B"), "A - 1 + 1 B + 1 - 1");
    EXPECT_EQ(expanded("#define F(a, b) a b\n#define G F\nG((1, 2),\n3) F"), "( 1 , 2 ) 3 F");
    EXPECT_EQ(
        expanded(
            "#define CAT(a, b) a##b\n#define N 3\n#define vec3 no\nCAT(v, N) CAT(, x) CAT(y,) CAT(vec, 3)"),
        "vN x y no");
    EXPECT_EQ(expanded("#define P (x)\n#define E()\nP E() fl\\\noat 1.e-3f 0xe+1"),
              "( x ) float 1.e-3f 0xe + 1");
    EXPECT_EQ(expanded("#version 410 core\n#define X 1\n#undef X\nX __LINE__ __VERSION__"),
              "#version 410 core X 4 410");
}

TEST(Preprocessor, TakesOneBranchOfAConditional)
{
    EXPECT_EQ(expanded("#define N 2\n#if N == 1\na\n#elif defined(N) && (N << 2) % 5 == 3\nb\n#elif "
                       "1\nc\n#else\nd\n#endif"),
              "b");
    EXPECT_EQ(expanded("#if 0\n#if 1 / 0\n#bogus “\n#else\na\n#endif\n#elif 1 || 1 / 0\nb\n#endif"), "b");
    EXPECT_EQ(expanded("#ifdef GL_ARB_known\na\n#endif\n#if defined GL_ARB_other || defined GL_ES\nb\n#endif"),
              "a");
}

TEST(Preprocessor, NamesFaultsWhereTheyAre)
{
    EXPECT_EQ(complaint("a\n  #ifdef X\nb"),
              "/main.frag:2:4: error: this #ifdef has no #endif [preprocessor]\n");
    EXPECT_EQ(complaint("\n#include \"gone.glsl\""),
              "/main.frag:2:10: error: cannot include /gone.glsl: there is no such file [include]\n");
    EXPECT_EQ(
        complaint("x = 1 − y;"),
        "/main.frag:1:7: error: the character '−' (U+2212) is not part of GLSL; type - instead [character]\n");
    EXPECT_EQ(run("#include “a.glsl”").diagnostics.at(0).fix->replacement, "\"");
    EXPECT_TRUE(complaint("a /* b").contains("1:3: error: this comment is never closed"));
    EXPECT_TRUE(
        complaint("#define F(a) a\nF(1, 2)").contains("2:1: error: the macro 'F' takes 1 arguments, not 2"));
    EXPECT_TRUE(complaint("#include \"/dev/zero\"").contains("not a regular file"));
}

TEST(Preprocessor, RefusesWhatIsPastALimit)
{
    QString doubling = "#define M0 x\n";
    Sources chain;
    for (int i = 1; i < 60; ++i) {
        doubling += QString("#define M%1 M%2 M%2\n").arg(i).arg(i - 1);
        chain.texts[QString("/%1").arg(i)] = QString("#include \"%1\"").arg(i + 1);
    }
    EXPECT_TRUE(complaint(doubling + "M59").contains("limit of 4 MB"));
    EXPECT_TRUE(complaint("#include \"1\"", chain).contains("limit of 32"));
    EXPECT_TRUE(complaint(QString(257, '(')).contains("limit of 256"));
    EXPECT_EQ(complaint(QString(256, '(')), "");
}

TEST(LineMap, LeadsEveryWordBackToWhereItWasTyped)
{
    std::mt19937 random(7);
    const QStringList gaps{" ",
                           "\t  ",
                           "\n",
                           "\n\n ",
                           " /* a\nb */ ",
                           " // c\n",
                           " \\\n",
                           "\n#if 0\nhidden\n#endif\n",
                           "\n#define Q 1\n",
                           "\u00A0"};
    for (int round = 0; round < 50; ++round) {
        Sources sources;
        QHash<QString, Location> typed;
        for (int file = 0; file < 3; ++file) {
            const QString path = QString("/%1").arg(file);
            QString& text = sources.texts[path];
            for (int i = 0; i < 20; ++i) {
                text += gaps[static_cast<qsizetype>(random() % 10)];
                if (i == 9 && file < 2)
                    text += QString("\n#include \"%1\"\n").arg(file + 1);
                const QString word = QString("w%1_%2_").arg(file).arg(i);
                typed[word] = {path, static_cast<int>(text.count('\n') + 1),
                               static_cast<int>(text.size() - text.lastIndexOf('\n')),
                               static_cast<int>(word.size())};
                text += word;
            }
        }
        const TokenStream stream = preprocess("/0", sources);
        const DriverText driver(stream, {});
        for (const auto& [word, location] : typed.asKeyValueRange()) {
            const QByteArray before = driver.text().left(driver.text().indexOf(word.toLatin1()));
            EXPECT_EQ(driver.locate(static_cast<int>(before.count('\n') + 1),
                                    static_cast<int>(before.size() - before.lastIndexOf('\n')), stream),
                      location);
        }
    }
}

TEST(CompilerLog, ReadsEveryDriversForm)
{
    using enum Severity;
    const auto rows = std::to_array<std::pair<const char*, std::vector<LogEntry>>>(
        {{"Fragment info\n-------------\n0(21) : error C1008: undefined variable \"glow\"",
          {{Error, 21, 0, "undefined variable \"glow\""}}},
         {"(0) : error C7011: implicit cast", {{Error, 0, 0, "implicit cast"}}},
         {"0:7(12): warning: `a' used uninitialized", {{Warning, 7, 12, "`a' used uninitialized"}}},
         {"0:2(5): preprocessor error: syntax error", {{Error, 2, 5, "syntax error"}}},
         {"error: vertex shader output `n' declared", {{Error, 0, 0, "vertex shader output `n' declared"}}},
         {"Fragment shader failed to compile with the following errors:\nERROR: 0:4: error(#132) Syntax error\n"
          "ERROR: error(#273) 1 compilation errors.  No code generated",
          {{Error, 4, 0, "Syntax error"}}},
         {"ERROR: 0:33: 'glow' : undeclared identifier\r\n",
          {{Error, 33, 0, "'glow' : undeclared identifier"}}},
         {"WARNING: 0:9: extension 'X' is not supported", {{Warning, 9, 0, "extension 'X' is not supported"}}},
         {"ERROR: 0:19: Use of undeclared identifier 'glow'",
          {{Error, 19, 0, "Use of undeclared identifier 'glow'"}}},
         {"something else entirely", {{Error, 0, 0, "something else entirely"}}}});
    for (const auto& [log, entries] : rows)
        EXPECT_EQ(parseCompilerLog(log, Error), entries) << log;
}

} // namespace
} // namespace lambent::glsl
