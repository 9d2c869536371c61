#include "language/Completion.h"
#include "language/Extraction.h"
#include "language/Help.h"
#include "language/Navigation.h"
#include "support/Rendering.h"
#include "syntax/BuiltIns.h"

#include <random>

namespace lambent::test {
namespace {

using namespace language;

/// A $ in one of the texts is the caret.
class Language : public testing::Test {
protected:
    CodeModel& read(const QString& fragment, QHash<QString, QString> others = {},
                    Dialect dialect = Dialect::Core)
    {
        others["/a.frag"] = fragment;
        Project project{.dialect = dialect};
        for (auto [path, text] : others.asKeyValueRange()) {
            if (const QString before = text.section('$', 0, 0); before != text)
                caret = {path, static_cast<int>(before.count('\n')) + 1,
                         static_cast<int>(before.size() - before.lastIndexOf('\n'))};
            project.sources.texts[path] = text.remove('$');
            for (const Stage stage : allStages)
                if (path.endsWith(infoOf(stage).suffix))
                    project.paths[stage] = path;
        }
        return model.emplace(project);
    }

    QStringList offered(const QString& fragment, const QHash<QString, QString>& others = {},
                        Dialect dialect = Dialect::Core)
    {
        read(fragment, others, dialect);
        QStringList names;
        for (const Completion& item : complete(*model, caret, false).items)
            names << item.name;
        return names;
    }

    QString described(const QString& fragment)
    {
        read(fragment);
        const std::vector<Description> forms = describeAt(*model, caret);
        return forms.empty() ? QString() : forms[0].declaration + " | " + forms[0].comment;
    }

    QString after(Change change, const QString& path = "/a.frag") const
    {
        std::ranges::sort(change.edits, std::greater(),
                          [](const TextEdit& edit) { return std::pair(edit.span.line, edit.span.column); });
        QStringList lines = model->project().sources.texts[path].split('\n');
        for (const auto& [span, text] : change.edits)
            if (span.file == path)
                lines[span.line - 1].replace(span.column - 1, span.length, text);
        return change.refusal.isEmpty() ? lines.join('\n') : change.refusal;
    }

    QString renamed(const QString& fragment, const QString& name = "NEW")
    {
        read(fragment);
        return after(rename(*model, caret, name).change);
    }

    QString extracted(const QString& fragment)
    {
        read(fragment);
        return after(extractUniform(*model, caret, "k").change);
    }

    std::optional<CodeModel> model;
    Location caret;
};

TEST_F(Language, OffersWhatIsInScopeTheNearestFirst)
{
    const QStringList names = offered(
        "float first; float f(float hidden) { float also; }\nvoid main() { float outer; { float gone; }\n"
        "for (int i = 0; i < 2; ++i) { float inner; $ float later; } }\nfloat last;");
    EXPECT_EQ(names.first(5), (QStringList{"inner", "i", "outer", "f", "first"}));
    for (const char* name : {"hidden", "also", "gone", "later", "last"})
        EXPECT_FALSE(names.contains(name)) << name;
    EXPECT_TRUE(offered("void main() { vec3 na$ }").isEmpty());
    EXPECT_TRUE(offered("void main() { x = 1.$ }").isEmpty());
}

TEST_F(Language, OffersMembersWhileTheCodeIsHalfTyped)
{
    const QString head = "struct A { vec2 uv; float w; };\nuniform A all[2];\nA make(int i);\nvoid main() {\n";
    for (const char* rest :
         {"all[0].$", "float x = make(1).$\nvec3 next;\n}", "if (max(all[1].u$", "A a;\nwo\nvec3 b = ;\na.$\n}",
          "A a;\n#if 0\na.$\n#endif", "#if 0\nall[f(1)].$\n#endif", "A a;\n#incl\n#include <none\nfoo(a.$)"})
        EXPECT_EQ(offered(head + rest), (QStringList{"uv", "w"})) << rest;
    EXPECT_EQ(offered(head + "(all[0].uv * 2.0).$"), (QStringList{"x", "y", "xy", "yx", "r", "g", "rg"}));
    EXPECT_EQ(offered(head + "all.$"), QStringList{"length"});
    EXPECT_TRUE(offered(head + "for (int index = 0; $").contains("index"));
}

TEST_F(Language, OffersBuiltInsByStageVersionAndDialect)
{
    const QStringList fragment = offered("#version 330\nvoid main() { $ }");
    const QStringList vertex = offered("", {{"/a.vert", "#version 400\nvoid main() { $ }"}});
    for (const char* name : {"gl_FragCoord", "dFdx", "discard"})
        EXPECT_TRUE(fragment.contains(name) && !vertex.contains(name)) << name;
    for (const char* name : {"gl_Position", "fma"})
        EXPECT_TRUE(vertex.contains(name) && !fragment.contains(name)) << name;
    EXPECT_FALSE(fragment.contains("iTime"));
    EXPECT_TRUE(offered("void mainImage(out vec4 c, vec2 p) { $ }", {}, Dialect::Shadertoy).contains("iTime"));
}

TEST_F(Language, OffersTheLibraryWithItsIncludeUnlessThatWouldClash)
{
    read("#version 330\n// about\n#include <lambent/math.glsl>\nvoid main() { $ }");
    const Completions found = complete(*model, caret, false);
    EXPECT_EQ(std::ranges::find(found.items, QString("toLight"), &Completion::name)->include,
              "#include <lambent/lights.glsl>");
    EXPECT_EQ(std::ranges::find(found.items, QString("unit"), &Completion::name)->include, "");
    EXPECT_EQ(found.includeLine, 4);
    EXPECT_FALSE(offered("struct Light { int a; };\nvoid main() { $ }").contains("toLight"));
}

TEST_F(Language, DescribesNamesByTheirComments)
{
    EXPECT_EQ(described("// How bright.\n// In lux.\nuniform float a = 2.0; // Or so.\nvoid main() { $a; }"),
              "uniform float a = 2.0 | How bright. In lux. Or so.");
    EXPECT_EQ(described("int other; // Not this.\nvec3 b[2];\nvoid main() { b$; }"), "vec3 b[2] | ");
    EXPECT_EQ(described("/** Doubles\n * it. */\nint f(in int x, out vec2 y);\nvoid main() { $f( }"),
              "int f(in int x, out vec2 y) | Doubles it.");
    EXPECT_EQ(described("struct S {\nvec3 c; // Its color.\n};\nvoid main() { S s; s.$c; }"),
              "vec3 S.c | Its color.");
    EXPECT_EQ(described("#define SQ(x) (x * x) // Squares.\nvoid main() { S$Q(1); }"),
              "#define SQ(x) (x * x) | Squares.");
    EXPECT_EQ(described("void main() { vec4 v; v.$zw; }"), "vec2 .zw | Taken from a vec4.");
    EXPECT_EQ(described("void main() { $length(1.0); }"),
              "float length(T v) | How long the vector is.\nT is a float, vec2, vec3 or vec4.");
    for (const glsl::Symbol& symbol : glsl::builtIns().symbols)
        if (symbol.global && symbol.kind != glsl::SymbolKind::Struct)
            EXPECT_NE(describe({&glsl::builtIns(), &symbol}).comment, "") << symbol.name.toStdString();
}

TEST_F(Language, FindsTheCallAndItsArgument)
{
    read("void main() { float a = clamp(max(1.0, 2.0), (vec2(3.0, $");
    const CallHelp help = helpWithCall(*model, caret);
    ASSERT_EQ(help.forms.size(), 2);
    EXPECT_EQ(help.argument, 1);
    const auto [start, length] = help.forms[1].parameters[1];
    EXPECT_EQ(help.forms[1].declaration.mid(start, length), "float low");
    read("void main() { max(1.0, 2.0)$ }");
    EXPECT_TRUE(helpWithCall(*model, caret).forms.empty());
}

TEST_F(Language, GoesToTheRightDefinition)
{
    const QString include = "float f(float x);\nfloat f(float x) { return x; }\nvec2 f(vec2 x) { return x; }";
    read("#include \"b.glsl\"\nvoid main() { $f(1.0); }", {{"/b.glsl", include}});
    EXPECT_EQ(findDefinition(*model, caret), (Location{"/b.glsl", 2, 7, 1}));
    read("#include \"$b.glsl\"", {{"/b.glsl", include}});
    EXPECT_EQ(findDefinition(*model, caret).file, "/b.glsl");
    read("in vec3 $n;", {{"/a.vert", "\nout vec3 n;"}});
    EXPECT_EQ(findDefinition(*model, caret), (Location{"/a.vert", 2, 10, 1}));
}

TEST_F(Language, RenamesWithinScope)
{
    EXPECT_EQ(renamed("float a; struct S { int a; }; void f(S s) { a = 1.0; { int $a = s.a; a++; } a; } // a"),
              "float a; struct S { int a; }; void f(S s) { a = 1.0; { int NEW = s.a; NEW++; } a; } // a");
    EXPECT_EQ(renamed("struct S { int $a; }; struct T { int a; }; S s[2]; T t; int a = s[0].a + t.a;"),
              "struct S { int NEW; }; struct T { int a; }; S s[2]; T t; int a = s[0].NEW + t.a;");
    EXPECT_EQ(
        renamed("#define M(x) (x + g)\n#define N(g) g\nint $g;\nvoid f() {\n#if 0\ng = 1;\n#endif\nM(g); }"),
        "#define M(x) (x + NEW)\n#define N(g) g\nint NEW;\nvoid f() {\n#if 0\nNEW = 1;\n#endif\nM(NEW); }");
    EXPECT_EQ(renamed("int f(int); int $f(int a) { return a; } float f(float b) { return f(1); }"),
              "int NEW(int); int NEW(int a) { return a; } float NEW(float b) { return NEW(1); }");
    EXPECT_EQ(renamed("#define A 1\n#ifdef A\nint b = $A;\n#endif"),
              "#define NEW 1\n#ifdef NEW\nint b = NEW;\n#endif");
}

TEST_F(Language, RenamesAcrossStages)
{
    read("in vec3 $n; void main() { n; }",
         {{"/a.vert", "in vec3 p; out vec3 n; void main() { n = p; }"},
          {"/a.geom", "in vec3 n[]; out vec3 gs_n; void main() { gs_n = n[0]; }"}});
    const Change change = rename(*model, caret, "m").change;
    EXPECT_EQ(after(change), "in vec3 m; void main() { m; }");
    EXPECT_EQ(after(change, "/a.vert"), "in vec3 p; out vec3 m; void main() { m = p; }");
    EXPECT_EQ(after(change, "/a.geom"), "in vec3 m[]; out vec3 gs_m; void main() { gs_m = m[0]; }");
}

TEST_F(Language, RefusesANameThatWouldChangeTheShader)
{
    EXPECT_TRUE(renamed("int $a; void f() { int b; a = b; }", "b").contains("already means"));
    EXPECT_TRUE(renamed("void f(int $a) { int b; }", "b").contains("already means"));
    EXPECT_TRUE(renamed("#define M d\nint a(int d) { return M; }\nint b(int $d) { return M; }")
                    .contains("The macro on line 1"));
    EXPECT_TRUE(renamed("int $a;", "mix").contains("already means"));
    EXPECT_TRUE(renamed("int $a;", "half").contains("keeps the name"));
    EXPECT_TRUE(renamed("int $a;", "2 b").contains("letters, digits"));
    EXPECT_TRUE(renamed("#include <lambent/math.glsl>\nfloat a = $PI;").contains("not declared in your files"));
}

TEST_F(Language, TurnsLiteralsIntoUniforms)
{
    EXPECT_EQ(extracted("uniform int a;\n// Why.\nvoid main() { x = -$2.5; }"),
              "uniform int a;\nuniform float k = -2.5;  // @range -5 5\n// Why.\nvoid main() { x = k; }");
    EXPECT_EQ(extracted("// Why.\nvoid main() {\nconst vec3 color = vec3(0.1, $0.2, 0.3);\n}"),
              "uniform vec3 k = vec3(0.1, 0.2, 0.3);  // @color\n\n// Why.\nvoid main() {\nvec3 color = k;\n}");
    EXPECT_EQ(extracted("#define SPEED $0.5 // How fast.\nvoid main() { SPEED; }"),
              "uniform float SPEED = 0.5;  // @range 0 1  How fast.\nvoid main() { SPEED; }");
    EXPECT_EQ(extracted("const int n = $12;\nvoid main() { n; }"),
              "uniform int n = 12;  // @range 0 50\nvoid main() { n; }");
    EXPECT_TRUE(extracted("#if $1\n#endif").contains("needs a constant"));
    EXPECT_TRUE(extracted("const int n = $12;\nfloat a[n];").contains("needs a constant"));
}

TEST_F(Language, AnswersAnywhereInTextThatIsCutShort)
{
    const QString whole = glsl::readSource({}, standardFragmentShader);
    std::mt19937 random(3);
    for (int round = 0; round < 150; ++round) {
        const auto cut = static_cast<qsizetype>(random() % static_cast<size_t>(whole.size()));
        read(whole.left(cut) + '$' + whole.mid(cut + static_cast<qsizetype>(random() % 60)));
        EXPECT_LE(complete(*model, caret, false).column, caret.column);
        helpWithCall(*model, caret);
        describeAt(*model, caret);
        extractUniform(*model, caret, {});
        const std::vector<Location> uses = findUses(*model, caret);
        for (const Location& use : uses)
            EXPECT_EQ(findUses(*model, use), uses);
    }
}

using BuiltIns = Rendering;

TEST_F(BuiltIns, AreAllKnownToTheDriver)
{
    const QHash<QString, QString> standIns{{"T", "vec2"},   {"I", "ivec2"},           {"B", "bvec2"},
                                           {"mat", "mat2"}, {"sampler", "sampler2D"}, {"coordinate", "vec2"}};
    QString text = "#version 450\nout vec4 c;\nvoid main() { c = vec4(1); }\nlayout(rgba16f) uniform image2D "
                   "sceneColor;\n";
    int number = 0;
    for (const glsl::Symbol& function : glsl::builtIns().symbols) {
        if (function.kind != glsl::SymbolKind::Function || !isAvailable(function, Stage::Fragment, 450))
            continue;
        QStringList parameters;
        QStringList arguments;
        for (const glsl::Type& type : function.parameters) {
            QString name = standIns.value(type.name, toString(type));
            name = function.name == "uintBitsToFloat"                 ? "uvec2"
                   : function.name.contains("Proj") && name == "vec2" ? "vec3"
                                                                      : name;
            parameters << QString("%1 p%2").arg(name).arg(parameters.size());
            const bool isConstant = type.isWhole() || (function.name.endsWith("Offset") && type.name == "I");
            // A parameter cannot say what format an image has.
            arguments << (name == "image2D" ? "sceneColor"
                          : isConstant      ? name + "(1)"
                                            : QString("p%1").arg(arguments.size()));
        }
        text += QString("void f%1(%2) { %3(%4); }\n")
                    .arg(QString::number(number++), parameters.join(", "), function.name, arguments.join(", "));
    }
    Scene scene;
    scene.shaders[Stage::Fragment] = folder.write("all.frag", text.toUtf8());
    EXPECT_GT(number, 100);
    EXPECT_FALSE(hasErrors(diagnose(scene))) << listed(diagnose(scene));
}

} // namespace
} // namespace lambent::test
