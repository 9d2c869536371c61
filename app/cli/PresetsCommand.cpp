#include "cli/Commands.h"
#include "scene/Presets.h"

namespace lambent {

ExitStatus runPresets()
{
    for (const Preset& preset : listPresets())
        print(stdout, preset.id + '\t' + preset.title + '\n');
    return ExitStatus::Done;
}

ExitStatus runExercises()
{
    for (const Preset& exercise : listExercises())
        print(stdout, exercise.id + '\t' + exercise.title + '\n');
    return ExitStatus::Done;
}

} // namespace lambent
