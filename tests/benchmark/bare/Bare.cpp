// The least that a Qt program can do to show a shader while it is edited. Lambent is measured against it.
// Usage: bare SETUP VERTEX FRAGMENT

#include "Setup.h"

#include <QApplication>
#include <QFile>
#include <QFileSystemWatcher>
#include <QMouseEvent>
#include <QOpenGLBuffer>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>
#include <QOpenGLWidget>
#include <QPlainTextEdit>
#include <QSlider>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cstring>

namespace {

using lambent::test::BareSetup;

QByteArray contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class Picture : public QOpenGLWidget, QOpenGLFunctions {
public:
    Picture(const BareSetup& setup, QByteArray mesh, QString vertexText, QWidget* parent)
        : QOpenGLWidget(parent), m_setup(setup), m_mesh(std::move(mesh)), m_vertexText(std::move(vertexText))
    {
    }

    void setFragmentText(const QString& text)
    {
        m_newText = text;
        update();
    }

    void setGain(float gain)
    {
        m_gain = gain;
        update();
    }

protected:
    void initializeGL() override
    {
        initializeOpenGLFunctions();
        m_vertex.emplace(QOpenGLShader::Vertex).compileSourceCode(m_vertexText);
        m_array.create();
        m_array.bind();
        m_buffer.create();
        m_buffer.bind();
        m_buffer.allocate(m_mesh.constData(), static_cast<int>(m_mesh.size()));
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_buffer.bufferId());
        for (const GLuint location : {0, 1}) {
            glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, offsetOf(location));
            glEnableVertexAttribArray(location);
        }
    }

    void paintGL() override
    {
        if (!m_newText.isEmpty()) {
            m_program.emplace().addShader(&*m_vertex);
            m_program->addShaderFromSourceCode(QOpenGLShader::Fragment, std::exchange(m_newText, {}));
            m_program->link();
        }
        m_program->bind();
        const glm::mat4 view = glm::rotate(m_setup.view, m_turn, {0, 1, 0});
        set("model", glm::mat4(1));
        set("view", view);
        set("projection", m_setup.projection);
        set("viewPos", glm::vec3(glm::inverse(view)[3]));
        set("lightPos", m_setup.lightPosition);
        set("lightColor", m_setup.lightColor);
        m_program->setUniformValue("gain", m_gain);
        glEnable(GL_DEPTH_TEST);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        m_array.bind();
        glDrawElements(GL_TRIANGLES, m_setup.indices, GL_UNSIGNED_INT, offsetOf(2));
    }

    void mousePressEvent(QMouseEvent* event) override { m_pressedAt = event->position(); }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        m_turn = 0.008F * static_cast<float>((event->position() - m_pressedAt).x());
        update();
    }

private:
    const void* offsetOf(size_t array) const
    {
        return reinterpret_cast<const void*>(array * static_cast<size_t>(m_setup.vertices) * sizeof(glm::vec3));
    }

    void set(const char* name, const glm::mat4& matrix)
    {
        glUniformMatrix4fv(m_program->uniformLocation(name), 1, GL_FALSE, glm::value_ptr(matrix));
    }

    void set(const char* name, glm::vec3 vector)
    {
        glUniform3fv(m_program->uniformLocation(name), 1, glm::value_ptr(vector));
    }

    BareSetup m_setup;
    QByteArray m_mesh;
    QString m_vertexText;
    QString m_newText;
    float m_gain = 0.5F;
    float m_turn = 0;
    QPointF m_pressedAt;
    QOpenGLVertexArrayObject m_array;
    QOpenGLBuffer m_buffer;
    std::optional<QOpenGLShader> m_vertex;
    std::optional<QOpenGLShaderProgram> m_program;
};

} // namespace

int main(int argc, char** argv)
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    const QApplication application(argc, argv);
    QApplication::setCursorFlashTime(0); // Each blink would compose the window, and delay some of the steps.
    const QStringList arguments = QApplication::arguments();
    const QByteArray stored = contentOf(arguments.value(1));
    const QString fragment = arguments.value(3);
    BareSetup setup;
    if (std::cmp_less(stored.size(), sizeof(setup)))
        return 2;
    std::memcpy(&setup, stored.constData(), sizeof(setup));

    QWidget window;
    QPlainTextEdit editor(&window);
    Picture picture(setup, stored.mid(sizeof(setup)), contentOf(arguments.value(2)), &window);
    QSlider slider(Qt::Horizontal, &window);
    window.setGeometry(setup.window);
    editor.setGeometry(setup.editor.translated(-setup.window.topLeft()));
    picture.setGeometry(setup.viewport.translated(-setup.window.topLeft()));
    slider.setGeometry(setup.slider.translated(-setup.window.topLeft()));
    slider.setRange(0, 1000);
    slider.setValue(500);

    QFileSystemWatcher watcher({fragment});
    const auto load = [&] {
        if (const QByteArray text = contentOf(fragment); !text.isEmpty())
            editor.setPlainText(text);
    };
    QObject::connect(&watcher, &QFileSystemWatcher::fileChanged, load);
    QObject::connect(&editor, &QPlainTextEdit::textChanged,
                     [&] { picture.setFragmentText(editor.toPlainText()); });
    QObject::connect(&slider, &QSlider::valueChanged,
                     [&](int value) { picture.setGain(static_cast<float>(value) / 1000); });
    load();
    window.show();
    return QApplication::exec();
}
