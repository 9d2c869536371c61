#include "Fuzzing.h"

#include "hints/ErrorHints.h"
#include "language/Completion.h"
#include "language/Extraction.h"
#include "language/Help.h"
#include "language/Navigation.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    using namespace lambent;
    language::Project project{test::sourcesOf(data, size)};
    project.paths[Stage::Fragment] = test::fuzzedShader;
    language::CodeModel model(project);
    const glsl::Unit& unit = model.stageOf(test::fuzzedShader).unit();
    glsl::findSyntaxHint(unit);
    glsl::findNameHints(unit, Stage::Fragment);
    glsl::findTypeHints(unit);
    language::listFunctions(model, test::fuzzedShader);

    const std::vector<glsl::Token>& tokens = model.tokensOf(test::fuzzedShader);
    for (size_t index = size % 5; index < tokens.size(); index += 1 + tokens.size() / 4) {
        const Location place{test::fuzzedShader, tokens[index].line,
                             tokens[index].column + static_cast<int>(size % 2)};
        language::complete(model, place, false);
        language::helpWithCall(model, place);
        language::describeAt(model, place);
        language::findDefinition(model, place);
        language::extractUniform(model, place, {});
        for (const language::TextEdit& edit : language::rename(model, place, "renamed").change.edits)
            test::require(!isLibraryPath(edit.span.file), "the library is never edited");
    }
    return 0;
}
