#include "Fuzzing.h"

#include "instrument/StageSource.h"
#include "syntax/Preprocessor.h"

namespace {

using namespace lambent;
using namespace lambent::glsl;

bool isLoop(const Node& node)
{
    return node.kind == NodeKind::For || node.kind == NodeKind::While || node.kind == NodeKind::Do;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    const Stage stage = allStages[size % allStages.size()];
    const StageSource source(stage, parse(preprocess(test::fuzzedShader, test::sourcesOf(data, size))));
    const Unit& unit = source.unit;
    const QByteArray plain = source.textFor(Purpose::AsWritten).text();
    for (const Purpose purpose :
         {Purpose::Picture, stage == Stage::Fragment ? Purpose::CutOut : Purpose::LoopCheck}) {
        const QByteArray text = source.textFor(purpose).text();
        test::require(text.count('\n') == plain.count('\n'), "a rewrite moves no line");
        if (source.isGuarded())
            test::require(text.count("if (lambentSpent(") >= std::ssize(source.outline.loops),
                          "each loop is guarded");
    }
    if (unit.stumbles.empty() && source.outline.mainEnd >= 0) {
        StageSource traced = source;
        const auto imbalance = [](const QByteArray& text) { return text.count('(') - text.count(')'); };
        for (const auto& code : {std::optional(traceStage(source, Tracing::Values)),
                                 {traceStage(source, Tracing::Operands)},
                                 showVariable(source, "x", {test::fuzzedShader, 1, 1})}) {
            traced.instrumentation = code ? std::make_shared<const Instrumentation>(*code) : nullptr;
            test::require(imbalance(traced.textFor(Purpose::Picture).text()) == imbalance(plain),
                          "instrumenting closes each bracket that it opens");
        }
    }
    // The two ways of finding loops check each other.
    if (unit.stumbles.empty() && source.outline.mainEnd >= 0) {
        for (const Node& node : unit.nodes)
            test::require(!isLoop(node) || std::ranges::binary_search(source.outline.loops, node.token, {},
                                                                      &Outline::Loop::keyword),
                          "the outline has every loop that the parser found");
    }
    return 0;
}
