#include "gl/Program.h"

#include "gl/Formats.h"

#include <cstring>

namespace lambent::gl {
namespace {

/// The texture target of a sampler that Lambent can fill, else 0.
GLenum targetOf(GLenum type)
{
    static const QHash<GLenum, GLenum> targets{{GL_SAMPLER_1D, GL_TEXTURE_1D},
                                               {GL_SAMPLER_1D_SHADOW, GL_TEXTURE_1D},
                                               {GL_SAMPLER_1D_ARRAY, GL_TEXTURE_1D_ARRAY},
                                               {GL_SAMPLER_1D_ARRAY_SHADOW, GL_TEXTURE_1D_ARRAY},
                                               {GL_SAMPLER_2D_RECT_SHADOW, GL_TEXTURE_RECTANGLE},
                                               {GL_SAMPLER_CUBE_SHADOW, GL_TEXTURE_CUBE_MAP},
                                               {GL_SAMPLER_CUBE_MAP_ARRAY, GL_TEXTURE_CUBE_MAP_ARRAY},
                                               {GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW, GL_TEXTURE_CUBE_MAP_ARRAY},
                                               {GL_SAMPLER_2D, GL_TEXTURE_2D},
                                               {GL_SAMPLER_2D_SHADOW, GL_TEXTURE_2D},
                                               {GL_SAMPLER_2D_RECT, GL_TEXTURE_RECTANGLE},
                                               {GL_SAMPLER_3D, GL_TEXTURE_3D},
                                               {GL_SAMPLER_CUBE, GL_TEXTURE_CUBE_MAP},
                                               {GL_SAMPLER_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE},
                                               {GL_SAMPLER_2D_ARRAY, GL_TEXTURE_2D_ARRAY},
                                               {GL_SAMPLER_2D_ARRAY_SHADOW, GL_TEXTURE_2D_ARRAY}};
    return targets.value(type);
}

template <class T>
std::array<T, 16> converted(const Numbers& numbers)
{
    std::array<T, 16> values{};
    std::ranges::transform(numbers, values.begin(), [](double number) {
        return static_cast<T>(
            std::clamp<double>(number, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()));
    });
    return values;
}

void setNumbers(GLint location, Format format, const Numbers& numbers)
{
    const auto rows = static_cast<size_t>(format.rows);
    if (format.columns > 1) {
        const std::array setters{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                                 glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                                 glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
        setters[static_cast<size_t>(format.columns - 2) * 3 + rows - 2](location, 1, GL_FALSE,
                                                                        converted<GLfloat>(numbers).data());
    } else if (format.scalar == Scalar::Float) {
        std::array{glUniform1fv, glUniform2fv, glUniform3fv,
                   glUniform4fv}[rows - 1](location, 1, converted<GLfloat>(numbers).data());
    } else if (format.scalar == Scalar::Int) {
        std::array{glUniform1iv, glUniform2iv, glUniform3iv,
                   glUniform4iv}[rows - 1](location, 1, converted<GLint>(numbers).data());
    } else if (format.scalar == Scalar::Uint) {
        std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv,
                   glUniform4uiv}[rows - 1](location, 1, converted<GLuint>(numbers).data());
    } else {
        std::array{glUniform1dv, glUniform2dv, glUniform3dv, glUniform4dv}[rows - 1](location, 1,
                                                                                     numbers.data());
    }
}

template <class T>
void writeAs(QByteArray& bytes, const Program::Uniform& member, int rows, const Numbers& numbers)
{
    const std::array<T, 16> values = converted<T>(numbers);
    for (int i = 0; i < numbers.size(); ++i) {
        const int rowStride = member.rowStride > 0 ? member.rowStride : int{sizeof(T)};
        const int columnStride = member.columnStride > 0 ? member.columnStride : int{sizeof(T)};
        const qsizetype at = member.offset + i / rows * columnStride + i % rows * rowStride;
        if (at + qsizetype{sizeof(T)} <= bytes.size())
            std::memcpy(bytes.data() + at, &values[static_cast<size_t>(i)], sizeof(T));
    }
}

void writeNumbers(QByteArray& bytes, const Program::Uniform& member, const Numbers& numbers)
{
    const Format format = formatOf(member.type);
    std::array{writeAs<GLfloat>, writeAs<GLint>, writeAs<GLuint>,
               writeAs<GLdouble>}[static_cast<size_t>(format.scalar)](bytes, member, format.rows, numbers);
}

/// "weights[0]" stands for the whole array.
QString elementName(const QString& name, int element)
{
    return name.endsWith("[0]") ? QString("%1[%2]").arg(name.chopped(3)).arg(element) : name;
}

template <class T, class Getter>
Numbers readAs(Getter get, GLuint program, GLint location, int count)
{
    std::array<T, 16> values{};
    get(program, location, values.data());
    return Numbers(values.begin(), values.begin() + count);
}

Numbers readNumbers(GLuint program, GLint location, Format format)
{
    const int count = format.rows * format.columns;
    switch (format.scalar) {
    case Scalar::Float:
        return readAs<GLfloat>(glGetUniformfv, program, location, count);
    case Scalar::Int:
        return readAs<GLint>(glGetUniformiv, program, location, count);
    case Scalar::Uint:
        return readAs<GLuint>(glGetUniformuiv, program, location, count);
    case Scalar::Double:
        break;
    }
    return readAs<GLdouble>(glGetUniformdv, program, location, count);
}

template <class GetInteger>
GLint query(GetInteger get, GLuint object, GLenum name)
{
    GLint value = 0;
    get(object, name, &value);
    return value;
}

template <class GetInteger, class GetLog>
QString logOf(GLuint object, GetInteger getInteger, GetLog getLog)
{
    QByteArray log(query(getInteger, object, GL_INFO_LOG_LENGTH) + 1, '\0');
    getLog(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return QString::fromUtf8(log.constData());
}

constexpr PerStage<GLenum> shaderTypes{{GL_COMPUTE_SHADER, GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER,
                                        GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER}};

} // namespace

Shader::Shader(Stage stage, const QByteArray& text) : m_object(glCreateShader(shaderTypes[stage]))
{
    const char* data = text.constData();
    glShaderSource(name(), 1, &data, nullptr);
    glCompileShader(name());
    m_compiled = query(glGetShaderiv, name(), GL_COMPILE_STATUS) != 0;
    m_log = logOf(name(), glGetShaderiv, glGetShaderInfoLog);
}

Program::Program(const Shaders& shaders)
    : m_primitive(shaders[Stage::TessEvaluation] ? GL_PATCHES : GL_TRIANGLES)
{
    const GLuint name = m_object.name();
    for (const auto& shader : shaders.items)
        if (shader)
            glAttachShader(name, shader->name());
    glLinkProgram(name);
    m_linked = query(glGetProgramiv, name, GL_LINK_STATUS) != 0;
    m_log = logOf(name, glGetProgramiv, glGetProgramInfoLog);
    if (!m_linked)
        return;
    listUniforms();
    listBlocks();
    listAttributes();
    constexpr int firstWithStorage = 43;
    if (epoxy_gl_version() >= firstWithStorage)
        m_storageBlocks = listStorageBlocks(name);
    // Buffers are wired by name, so the bindings that the shader asks for do not count.
    for (GLuint block = 0; block < m_storageBlocks.size(); ++block)
        glShaderStorageBlockBinding(name, block, block);
    if (shaders[Stage::Compute])
        glGetProgramiv(name, GL_COMPUTE_WORK_GROUP_SIZE, glm::value_ptr(m_groupSize));
}

void Program::listUniforms()
{
    const GLuint program = m_object.name();
    glUseProgram(program);
    int units = 0;
    int imageUnits = 0;
    QByteArray buffer(query(glGetProgramiv, program, GL_ACTIVE_UNIFORM_MAX_LENGTH) + 1, '\0');
    for (GLint index = 0, count = query(glGetProgramiv, program, GL_ACTIVE_UNIFORMS); index < count; ++index) {
        GLint elements = 0;
        GLenum type = 0;
        glGetActiveUniform(program, static_cast<GLuint>(index), static_cast<GLsizei>(buffer.size()), nullptr,
                           &elements, &type, buffer.data());
        const QString name = QString::fromUtf8(buffer.constData());
        for (int element = 0; element < elements; ++element) {
            Uniform uniform{.name = elementName(name, element), .type = type};
            uniform.location = glGetUniformLocation(program, qPrintable(uniform.name));
            if (uniform.location < 0) // In a block.
                continue;
            if (const Format format = formatOf(type); format.rows > 0)
                uniform.initial = readNumbers(program, uniform.location, format);
            else if (type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY)
                glUniform1i(uniform.location, uniform.imageUnit = imageUnits++);
            else // Samplers of two types must not share a unit, even those that are never filled.
                glUniform1i(uniform.location, uniform.textureUnit = units++);
            m_uniforms.push_back(std::move(uniform));
        }
    }
}

void Program::listBlocks()
{
    const GLuint program = m_object.name();
    QByteArray buffer(1 + std::max(query(glGetProgramiv, program, GL_ACTIVE_UNIFORM_MAX_LENGTH),
                                   query(glGetProgramiv, program, GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH)),
                      '\0');
    const auto capacity = static_cast<GLsizei>(buffer.size());
    for (GLint block = 0, count = query(glGetProgramiv, program, GL_ACTIVE_UNIFORM_BLOCKS); block < count;
         ++block) {
        const auto ofBlock = [program](GLuint index, GLenum name, GLint* value) {
            glGetActiveUniformBlockiv(program, index, name, value);
        };
        const auto ofUniform = [program](GLuint index, GLenum name, GLint* value) {
            glGetActiveUniformsiv(program, 1, &index, name, value);
        };
        const auto number = static_cast<GLuint>(block);
        glUniformBlockBinding(program, number, number);
        m_blocks.push_back({.size = query(ofBlock, number, GL_UNIFORM_BLOCK_DATA_SIZE)});
        glGetActiveUniformBlockName(program, number, capacity, nullptr, buffer.data());
        const QString blockName = QString::fromUtf8(buffer.constData());

        std::vector<GLint> members(
            static_cast<size_t>(query(ofBlock, number, GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS)));
        ofBlock(number, GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, members.data());
        for (const GLint member : members) {
            const auto get = [&](GLenum name) { return query(ofUniform, static_cast<GLuint>(member), name); };
            glGetActiveUniformName(program, static_cast<GLuint>(member), capacity, nullptr, buffer.data());
            QString name = QString::fromUtf8(buffer.constData());
            if (blockName.endsWith(']')) // The blocks of an array share their members' names.
                name = blockName + name.mid(name.indexOf('.'));
            Uniform uniform{.type = static_cast<GLenum>(get(GL_UNIFORM_TYPE)), .block = block};
            (get(GL_UNIFORM_IS_ROW_MAJOR) != 0 ? uniform.rowStride : uniform.columnStride) =
                get(GL_UNIFORM_MATRIX_STRIDE);
            uniform.initial = Numbers(formatOf(uniform.type).rows * formatOf(uniform.type).columns, 0);
            for (int element = 0, elements = get(GL_UNIFORM_SIZE); element < elements; ++element) {
                uniform.name = elementName(name, element);
                uniform.offset = get(GL_UNIFORM_OFFSET) + element * get(GL_UNIFORM_ARRAY_STRIDE);
                m_uniforms.push_back(uniform);
            }
        }
    }
}

void Program::listAttributes()
{
    const GLuint program = m_object.name();
    QByteArray buffer(query(glGetProgramiv, program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH) + 1, '\0');
    for (GLint index = 0, count = query(glGetProgramiv, program, GL_ACTIVE_ATTRIBUTES); index < count;
         ++index) {
        GLint elements = 0;
        GLenum type = 0;
        glGetActiveAttrib(program, static_cast<GLuint>(index), static_cast<GLsizei>(buffer.size()), nullptr,
                          &elements, &type, buffer.data());
        const GLint first = glGetAttribLocation(program, buffer.constData());
        const Format format = formatOf(type);
        for (int element = 0; element < elements && first >= 0; ++element)
            m_attributes.push_back({attributeKey(elementName(QString::fromUtf8(buffer.constData()), element)),
                                    static_cast<GLuint>(first + element * format.columns), format.columns,
                                    format.scalar == Scalar::Int || format.scalar == Scalar::Uint});
    }
}

void Program::fillBlocks(const Inputs& inputs) const
{
    for (int index = 0; const Block& block : m_blocks) {
        QByteArray bytes(block.size, '\0');
        for (const Uniform& member : m_uniforms) {
            const auto* numbers =
                member.block == index ? std::get_if<Numbers>(inputs.find(member.name)) : nullptr;
            if (numbers && numbers->size() == member.initial.size())
                writeNumbers(bytes, member, *numbers);
        }
        glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(index++), block.buffer.name());
        glBufferData(GL_UNIFORM_BUFFER, bytes.size(), bytes.constData(), GL_STREAM_DRAW);
    }
}

int Program::locationOfOutput(const QString& name) const
{
    return glGetFragDataLocation(m_object.name(), qPrintable(name));
}

bool Program::uses(const QString& uniform) const
{
    return std::ranges::find(m_uniforms, uniform, &Uniform::name) != m_uniforms.end();
}

void Program::change(const QString& uniform, const Numbers& numbers) const
{
    if (const auto found = std::ranges::find(m_uniforms, uniform, &Uniform::name); found != m_uniforms.end())
        setNumbers(found->location, formatOf(found->type), numbers);
}

void Program::use(const Inputs& inputs) const
{
    glUseProgram(m_object.name());
    fillBlocks(inputs);
    for (GLuint index = 0; const StorageBlock& block : m_storageBlocks) {
        const auto* buffer = std::get_if<SharedStorage>(inputs.find(storageKey(block.name)));
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index++, buffer && *buffer ? (*buffer)->name() : 0);
    }
    for (const Uniform& uniform : m_uniforms) {
        if (uniform.block >= 0)
            continue;
        const Input* input = inputs.find(uniform.name);
        if (uniform.imageUnit >= 0) {
            const auto* image = std::get_if<Sampling>(input);
            const Texture* texture = image ? image->texture.get() : nullptr;
            glBindImageTexture(static_cast<GLuint>(uniform.imageUnit), texture ? texture->name() : 0, 0,
                               GL_FALSE, 0, GL_READ_WRITE, texture ? texture->layout().format : GL_RGBA8);
        } else if (uniform.textureUnit < 0) {
            const auto* numbers = std::get_if<Numbers>(input);
            setNumbers(uniform.location, formatOf(uniform.type),
                       numbers && numbers->size() == uniform.initial.size() ? *numbers : uniform.initial);
        } else if (const GLenum target = targetOf(uniform.type); target != 0) {
            const auto* sampling = std::get_if<Sampling>(input);
            const bool fits = sampling && sampling->texture && sampling->texture->layout().target == target;
            const auto unit = static_cast<GLuint>(uniform.textureUnit);
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(target, fits ? sampling->texture->name() : 0);
            glBindSampler(unit, fits ? sampling->sampler : 0);
        }
    }
}

} // namespace lambent::gl
