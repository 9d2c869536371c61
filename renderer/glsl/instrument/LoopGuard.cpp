#include "instrument/LoopGuard.h"

namespace lambent::glsl {
namespace {

/// Any loops after this many share the last number.
constexpr size_t numberedLoops = Verdict::codes / 2;

// An iteration counts 512, and a loop starts its number early, so that `lambentLongest` holds both the longest
// run of any loop, with all that is nested in it, and which loop that was. These call no built-in function,
// since the user may have taken its name.
constexpr auto counting = R"(
    uniform int ALLOWANCE;
    int lambentIterations = 0;
    int lambentLongest = 0;
    bool lambentSpent(int start)
    {
        lambentIterations += 512;
        bool spent = lambentIterations > 512 * ALLOWANCE;
        int run = spent ? 0 : lambentIterations - start;
        lambentLongest = run > lambentLongest ? run : lambentLongest;
        return spent;
    })";

// Mesa's software renderer ends loops in silence after 65,535 iterations. From then on each makes only one.
constexpr auto judging = R"(
    uniform int lambentThree;
    int lambentVerdict()
    {
        int made = 0;
        for (int i = 0; i < lambentThree; ++i)
            ++made;
        int code = 2 * (lambentLongest - lambentLongest / 512 * 512);
        return lambentIterations > 512 * ALLOWANCE ? code : made < 3 ? code + 1 : -1;
    }
    float lambentLength()
    {
        int steps = lambentLongest / (512 * 2048);
        return float(steps < 31 ? steps : 31);
    }
    void lambentFinish();)";

constexpr auto finishingFragment = R"(
    layout(location = %1) out float lambentReport;
    void lambentFinish()
    {
        int lambentCode = lambentVerdict();
        lambentReport = lambentCode < 0 ? 0.0 : float(lambentCode + 1) + 1024.0 * lambentLength();
        %2
    })";

constexpr auto finishingGroup = R"(
    layout(std430) buffer LambentVerdict { uint lambentReport; uint lambentStopped; };
    void lambentFinish()
    {
        int lambentCode = lambentVerdict();
        if (lambentCode < 0)
            return;
        uvec3 lambentAt = gl_WorkGroupID + lambentFirstGroup;
        uint lambentOwn = uint(lambentCode + 1) + 1024u * uint(lambentLength());
        if (atomicMax(lambentReport, lambentOwn) < lambentOwn)
            lambentStopped = lambentAt.x + lambentGroupCount.x * (lambentAt.y + lambentGroupCount.y * lambentAt.z);
    })";

constexpr auto finishingPosition = R"(
    void lambentFinish()
    {
        vec2 lambentAt = (vec2(lambentVerdict(), lambentLength()) + 0.5) / vec2(512.0, 16.0) - 1.0;
        vec4 lambentPoint = vec4(lambentAt, lambentAt.x < -1.0 ? 9.0 : 0.0, 1.0);
        %1
    })";

QString adapted(const char* code, Stage stage)
{
    return QString(code).replace("ALLOWANCE", stage == Stage::Fragment || stage == Stage::Compute
                                                  ? pixelAllowanceUniform
                                                  : vertexAllowanceUniform);
}

std::vector<Index> tokensSpelled(const Unit& unit, QStringView spelling)
{
    std::vector<Index> found;
    for (Index i = 0; i < std::ssize(unit.stream.tokens); ++i)
        if (unit.token(i).is(spelling))
            found.push_back(i);
    return found;
}

/// Put in front of a statement, these keep it one statement, whatever `if` or `else` is around it.
QString precededBy(const QString& expression)
{
    return QString("if (%1, false) {} else").arg(expression);
}

/// Inside main() and not around it, since barrier() may be called from nowhere else.
void finishMain(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage)
{
    rewriter.atStart(adapted(judging, stage));
    for (const Index token : tokensSpelled(unit, u"return"))
        if (token > outline.mainBegin && token < outline.mainEnd)
            rewriter.before(token, precededBy("lambentFinish()"));
    rewriter.before(outline.mainEnd, "lambentFinish();");
}

} // namespace

void guardLoops(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage)
{
    QString declarations = adapted(counting, stage);
    for (size_t i = 0; i < outline.loops.size(); ++i) {
        const auto [keyword, beforeBody] = outline.loops[i];
        const QString start = QString("lambentStart%1").arg(i);
        declarations += " int " + start + ';';
        rewriter.before(keyword, precededBy(start + " = lambentIterations - " +
                                            QString::number(std::min(i, numberedLoops - 1))));
        const QString check = "if (lambentSpent(" + start + ")) break;";
        if (beforeBody + 1 < std::ssize(unit.stream.tokens) && unit.token(beforeBody + 1).is(u"{"))
            rewriter.after(beforeBody + 1, check);
        else
            rewriter.after(beforeBody, check + " else");
    }
    rewriter.atStart(declarations);
}

void reportBesideColor(Rewriter& rewriter, const Unit& unit, const Outline& outline)
{
    finishMain(rewriter, unit, outline, Stage::Fragment);
    for (const Index token : tokensSpelled(unit, u"discard"))
        rewriter.before(token, "if (lambentVerdict() >= 0) {} else");

    // A depth of the shader's own might put the fragment behind another, and its verdict with it.
    const bool setsDepth = !tokensSpelled(unit, u"gl_FragDepth").empty();
    rewriter.atEnd(QString(finishingFragment)
                       .arg(verdictLocation)
                       .arg(setsDepth ? "if (lambentCode >= 0) gl_FragDepth = 0.0;" : ""));
}

void reportInBuffer(Rewriter& rewriter, const Unit& unit, const Outline& outline)
{
    finishMain(rewriter, unit, outline, Stage::Compute);
    rewriter.atEnd(finishingGroup);
}

void reportInPosition(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage)
{
    finishMain(rewriter, unit, outline, stage);
    QString handOn = "gl_Position = lambentPoint;";
    if (stage == Stage::TessControl) {
        handOn = "gl_out[gl_InvocationID].gl_Position = lambentPoint; gl_TessLevelInner[0] = 1.0;"
                 "gl_TessLevelOuter[0] = 1.0; gl_TessLevelOuter[1] = 1.0; gl_TessLevelOuter[2] = 1.0;";
    } else if (stage == Stage::TessEvaluation) {
        rewriter.atEnd("layout(point_mode) in;");
    } else if (stage == Stage::Geometry) {
        handOn += " EmitVertex();";
        rewriter.atStart("void lambentSkip() {} void lambentSkip(int stream) {}");
        for (const QStringView call : {u"EmitVertex", u"EmitStreamVertex"})
            for (const Index token : tokensSpelled(unit, call))
                rewriter.replace(token, "lambentSkip");
        for (const QStringView primitive : {u"triangle_strip", u"line_strip"})
            for (const Index token : tokensSpelled(unit, primitive))
                rewriter.replace(token, "points");
    }
    rewriter.atEnd(adapted(finishingPosition, stage).arg(handOn));
}

} // namespace lambent::glsl
