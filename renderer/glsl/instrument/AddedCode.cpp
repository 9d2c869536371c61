#include "instrument/AddedCode.h"

namespace lambent::glsl {

void AddedCode::addTo(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage) const
{
    if (declarations.isEmpty() || outline.mainEnd < 0)
        return;
    rewriter.atStart(declarations + "void lambentOpen(); bool lambentClose();");
    rewriter.atEnd(
        QString("void lambentOpen() { %1 } bool lambentClose() { %2 return false; }").arg(opening, closing));
    rewriter.after(outline.mainBegin, "lambentOpen();");
    const bool emits = stage == Stage::Geometry;
    for (Index token = 0; token < std::ssize(unit.stream.tokens); ++token)
        if (emits ? unit.isAt(token, u"EmitVertex")
                  : unit.isAt(token, u"return") && token > outline.mainBegin && token < outline.mainEnd)
            rewriter.before(token, "if (lambentClose()) {} else"); // It stays one statement.
    if (!emits)
        rewriter.before(outline.mainEnd, "lambentClose();");
}

} // namespace lambent::glsl
