#include "passes/Recorder.h"

namespace lambent {
namespace {

Recording::Picture readBack(const gl::Sampling& sampling)
{
    using enum Recording::Picture::Format;
    const gl::TextureLayout& layout = sampling.texture->layout();
    Recording::Picture picture{layout.format == GL_RGBA8          ? Bytes
                               : layout.format == GL_SRGB8_ALPHA8 ? SrgbBytes
                                                                  : Halves,
                               layout.size};
    sampling.texture->bind();
    const bool isCube = layout.target == GL_TEXTURE_CUBE_MAP;
    for (int face = 0; face < (isCube ? gl::cubeFaces : 1); ++face) {
        QByteArray& pixels = picture.faces.emplace_back(
            qsizetype{layout.size.width()} * layout.size.height() * (picture.format == Halves ? 8 : 4), '\0');
        glGetTexImage(isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face) : GL_TEXTURE_2D, 0,
                      GL_RGBA, picture.format == Halves ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, pixels.data());
    }
    // WebGL cannot read one channel in place of another.
    GLint red = GL_RED;
    glGetTexParameteriv(layout.target, GL_TEXTURE_SWIZZLE_R, &red);
    for (QByteArray& pixels : picture.faces) {
        const qsizetype size = picture.format == Halves ? 2 : 1;
        for (qsizetype at = 0; red > GL_RED && red <= GL_ALPHA && at < pixels.size(); at += 4 * size)
            for (qsizetype byte = 0; byte < 3 * size; ++byte)
                pixels[at + byte] = pixels[at + (red - GL_RED) * size + byte % size];
    }
    const auto setting = [&](GLenum name) {
        GLint value = 0;
        sampling.sampler != 0 ? glGetSamplerParameteriv(sampling.sampler, name, &value)
                              : glGetTexParameteriv(layout.target, name, &value);
        return value;
    };
    picture.wrap = setting(GL_TEXTURE_WRAP_S);
    picture.wrapUp = setting(GL_TEXTURE_WRAP_T);
    picture.shrinking = setting(GL_TEXTURE_MIN_FILTER);
    picture.enlarging = setting(GL_TEXTURE_MAG_FILTER);
    return picture;
}

bool isPlainPicture(const gl::Sampling& sampling)
{
    const gl::TextureLayout* layout = sampling.texture ? &sampling.texture->layout() : nullptr;
    return layout && !layout->isDepth() &&
           (layout->target == GL_TEXTURE_2D || layout->target == GL_TEXTURE_CUBE_MAP);
}

} // namespace

void Recorder::add(const Batch& batch, gl::Inputs& inputs)
{
    for (const Object& object : batch.objects) {
        forEachPart({&object, 1}, inputs, [&](const Object&, const Part& part, Cull cull) {
            Recording::Draw draw{.program = batch.draw->build.report.name,
                                 .cull = cull,
                                 .blend = batch.state.blend,
                                 .writesDepth = batch.state.depthWrite};
            if (!batch.draw->plan.coversView) {
                draw.object = object.index;
                draw.mesh = object.mesh->sharedMesh();
                draw.firstIndex = part.firstIndex;
                draw.indexCount = part.indexCount;
                draw.vertexColors = object.vertexColors;
            }
            addInputs(draw, inputs);
            m_recording.draws.push_back(std::move(draw));
        });
    }
}

void Recorder::addInputs(Recording::Draw& draw, const gl::Inputs& inputs)
{
    const QString prefix = gl::attributeKey({});
    for (const auto& [name, input] : inputs.all().asKeyValueRange()) {
        const auto* numbers = std::get_if<gl::Numbers>(&input);
        const auto* sampling = std::get_if<gl::Sampling>(&input);
        if (const auto* stream = std::get_if<gl::Stream>(&input))
            draw.attributes[name.mid(prefix.size())] = {
                stream->array,
                {stream->otherwise.x, stream->otherwise.y, stream->otherwise.z, stream->otherwise.w}};
        else if (numbers && name.startsWith(prefix))
            draw.attributes[name.mid(prefix.size())].constant.assign(numbers->begin(), numbers->end());
        else if (numbers)
            draw.numbers[name].assign(numbers->begin(), numbers->end());
        else if (sampling && isPlainPicture(*sampling))
            draw.samplers[name] = pictureOf(*sampling);
    }
}

size_t Recorder::pictureOf(const gl::Sampling& sampling)
{
    const auto index = static_cast<size_t>(std::ranges::find(m_samplings, sampling) - m_samplings.begin());
    if (index == m_samplings.size()) {
        m_samplings.push_back(sampling);
        m_recording.pictures.push_back(readBack(sampling));
    }
    return index;
}

} // namespace lambent
