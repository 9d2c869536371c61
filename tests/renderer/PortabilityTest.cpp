#include "support/Rendering.h"

namespace lambent::test {
namespace {

class Portability : public Rendering {
protected:
    /// Where `code` is reported for a main() whose body is line 6.
    QList<QPoint> findings(const QString& code, const QByteArray& body, const QByteArray& version = "330 core")
    {
        Scene scene;
        scene.shaders[Stage::Fragment] = folder.write(
            "main.frag", "#version " + version +
                             "\nuniform sampler2D a, b; uniform bool useA; uniform vec3 x; uniform vec2 uv;\n"
                             "out vec4 c;\nvoid set(out vec3 v) { v = x; }\nvoid main() {\n" +
                             body + "\n}\n");
        QList<QPoint> places;
        for (const Diagnostic& found : diagnose(scene))
            if (found.code == code && found.severity == Severity::Warning)
                places << QPoint(found.location.column, found.location.line);
        return places;
    }
};

TEST_F(Portability, WhatOnlySomeDriversTakeIsAWarning)
{
    EXPECT_EQ(findings("portability", "c = texture(useA ? a : b, uv);"), QList{QPoint(18, 6)});
    EXPECT_EQ(findings("portability", "c = texture2D(a, uv);"), QList{QPoint(5, 6)});
    EXPECT_TRUE(findings("portability", "c = useA ? texture(a, uv) : texture(b, uv);").isEmpty());
    EXPECT_TRUE(findings("portability", "c = texture2D(a, uv);", "130").isEmpty());
}

TEST_F(Portability, ReadingBeforeSettingIsAWarning)
{
    EXPECT_EQ(findings("uninitialized", "vec3 sum; sum += x; c = vec4(sum, 1);"), QList{QPoint(11, 6)});
    EXPECT_EQ(findings("uninitialized", "c.rgb *= x;"), QList{QPoint(1, 6)});
    EXPECT_EQ(findings("uninitialized", "float s; for (int i = 0; i < 3; ++i) s = s + x[i]; c = vec4(s);"),
              QList{QPoint(42, 6)});
    for (const char* body :
         {"vec3 sum = vec3(0); sum += x; c = vec4(sum, 1);", "vec3 v; set(v); c = vec4(v, 1);",
          "float f; if (useA) f = 1.0; else f = 0.0; c = vec4(f);", "float w; c = vec4(modf(x.x, w)); c += w;",
          "float v[2]; for (int i = 0; i < v.length(); ++i) v[i] = x[i]; c = vec4(v[0]);",
          "c = vec4(0); float last; for (int i = 0; i < 3; ++i) { if (i > 0) c += last; last = x[i]; }"})
        EXPECT_TRUE(findings("uninitialized", body).isEmpty()) << body;
}

} // namespace
} // namespace lambent::test
