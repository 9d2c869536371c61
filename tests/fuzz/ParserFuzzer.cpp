#include "Fuzzing.h"

#include "binding/Binder.h"
#include "syntax/StageInterface.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    using namespace lambent;
    const glsl::Sources sources = test::sourcesOf(data, size);
    ShaderPaths paths;
    paths[Stage::Fragment] = test::fuzzedShader;
    paths[Stage::Vertex] = sources.texts.size() > 1 ? "/fuzzed/1" : test::fuzzedShader;
    // Past the last dialect, it is recognized.
    const size_t choice = size % (2 * dialects.size());
    const auto dialect = choice < dialects.size() ? std::optional(static_cast<Dialect>(choice)) : std::nullopt;
    if (size % 3 == 0)
        paths[Stage::Vertex].clear();
    glsl::ProgramSource program = glsl::analyzeProgram({paths, dialect}, sources, {.version = 460});
    binding::bind(program, {}, {});
    binding::findUnbound(program, {}, {});
    program.stages[Stage::Fragment]->textFor(glsl::Purpose::Picture);
    program.readsWith({});

    const glsl::Unit& unit = program.stages[Stage::Fragment]->unit;
    glsl::passThroughStage(Stage::Geometry, unit, Stage::Vertex);
    for (glsl::Index index = 0; const glsl::Node& node : unit.nodes) {
        test::require(node.token < std::ssize(unit.stream.tokens) && node.symbol < std::ssize(unit.symbols),
                      "a node refers to what there is");
        for (const glsl::Index child : node.children)
            test::require(child >= 0 && child < index, "children come before their parent");
        ++index;
    }
    return 0;
}
