#include "Fuzzing.h"

#include "syntax/DriverText.h"
#include "syntax/Preprocessor.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    using namespace lambent;
    const glsl::TokenStream stream = glsl::preprocess(test::fuzzedShader, test::sourcesOf(data, size));
    for (const glsl::Token& token : stream.tokens)
        test::require(token.file < stream.files.size() && token.line > 0 && token.column > 0,
                      "every token has a place");
    const glsl::DriverText text(stream, {});
    for (const int line : {0, 1, 3, 1 << 20})
        test::require(stream.files.contains(text.locate(line, line, stream).file),
                      "every line leads to a file");
    return 0;
}
