#pragma once

#include "inputs/Objects.h"
#include "passes/Recording.h"

namespace lambent {

/// Reads back what `inputs` holds for each draw.
class Recorder {
public:
    /// Without an object, it is a draw over the whole view.
    void add(const QString& program, const gl::Inputs& inputs, const Object* object, const Part& part);
    Recording take() { return std::move(m_recording); }

private:
    size_t pictureOf(const gl::Sampling& sampling);

    Recording m_recording;
    std::vector<gl::Sampling> m_samplings; ///< Of each picture.
};

} // namespace lambent
