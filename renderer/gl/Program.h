#pragma once

#include "base/Stage.h"
#include "gl/Inputs.h"

namespace lambent::gl {

class Shader {
public:
    Shader(Stage stage, const QByteArray& text);

    GLuint name() const { return m_object.name(); }
    bool compiled() const { return m_compiled; }
    const QString& log() const { return m_log; }

private:
    Object<Kind::Shader> m_object;
    bool m_compiled = false;
    QString m_log;
};

using Shaders = PerStage<std::shared_ptr<const Shader>>;

class Program {
public:
    struct Uniform {
        QString name; ///< Each element of an array is listed by itself.
        GLint location = -1;
        GLenum type = 0;
        int textureUnit = -1; ///< Samplers only.
        int imageUnit = -1;   ///< Images only.
        Numbers initial;      ///< Its initializer, as the driver worked it out.

        // Of a block's member.
        int block = -1;
        int offset = 0;
        int columnStride = 0;
        int rowStride = 0;
    };

    struct Attribute {
        QString key; ///< Its name among the Inputs.
        GLuint location = 0;
        int columns = 1;
        bool isWhole = false;
    };

    /// Links compiled shaders.
    explicit Program(const Shaders& shaders);

    bool linked() const { return m_linked; }
    const QString& log() const { return m_log; }
    const std::vector<Uniform>& uniforms() const { return m_uniforms; }
    const std::vector<Attribute>& attributes() const { return m_attributes; }
    const std::vector<StorageBlock>& storageBlocks() const { return m_storageBlocks; }
    /// The invocations of one group of a compute program, each way.
    glm::ivec3 groupSize() const { return m_groupSize; }
    /// Where the driver has put a fragment output, or -1.
    int locationOfOutput(const QString& name) const;
    bool uses(const QString& uniform) const;
    /// GL_PATCHES with tessellation, else GL_TRIANGLES.
    GLenum primitive() const { return m_primitive; }

    /// Makes it current. A uniform that `inputs` lacks goes back to its initial value.
    void use(const Inputs& inputs) const;
    /// Sets one uniform that is in no block, if the program has it. Call use() first.
    void change(const QString& uniform, const Numbers& numbers) const;

private:
    struct Block {
        Buffer buffer;
        int size = 0;
    };

    void listUniforms();
    void listBlocks();
    void listAttributes();
    void fillBlocks(const Inputs& inputs) const;

    Object<Kind::Program> m_object;
    bool m_linked = false;
    QString m_log;
    GLenum m_primitive = GL_TRIANGLES;
    std::vector<Uniform> m_uniforms;
    std::vector<Block> m_blocks;
    std::vector<Attribute> m_attributes;
    std::vector<StorageBlock> m_storageBlocks;
    glm::ivec3 m_groupSize{1};
};

} // namespace lambent::gl
