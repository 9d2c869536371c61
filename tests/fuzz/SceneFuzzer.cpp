#include "Fuzzing.h"

#include "scene/SceneFile.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    using namespace lambent;
    const QString path = "/fuzzed/scene.lambent";
    Diagnostics warnings;
    Scene scene;
    try {
        scene = sceneFromText(test::bytesOf(data, size), path, warnings);
    } catch (const Failure&) {
        return 0;
    }
    const QByteArray saved = sceneToText(scene, folderOf(path));
    test::require(sceneToText(sceneFromText(saved, path, warnings), folderOf(path)) == saved,
                  "what is saved reads back the same");
    return 0;
}
