#pragma once

#include "passes/ReadyPass.h"
#include "passes/Recording.h"

namespace lambent {

/// Reads back what `inputs` holds for each draw.
class Recorder {
public:
    void add(const Batch& batch, gl::Inputs& inputs);
    Recording take() { return std::move(m_recording); }

private:
    void addInputs(Recording::Draw& draw, const gl::Inputs& inputs);
    size_t pictureOf(const gl::Sampling& sampling);

    Recording m_recording;
    std::vector<gl::Sampling> m_samplings; ///< Of each picture.
};

} // namespace lambent
