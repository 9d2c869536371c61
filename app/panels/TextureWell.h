#pragma once

#include "assets/Assets.h"

#include <QWidget>

#include <functional>

namespace lambent {

/// A small picture of a texture, with its size. Hidden while there is none.
class TextureWell : public QWidget {
    Q_OBJECT
public:
    TextureWell(const QString& sampler, QWidget* parent);

    /// Shows what the program has on the sampler.
    void showTexture(const Program& program, const Assets& assets);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_sampler;
    std::pair<QString, qint64> m_shown;
    QImage m_thumbnail;
    QString m_caption;
    QString m_reading; ///< Whether the picture is taken as color or as data.
};

/// Calls `use` with a picture file that is dropped on the widget.
void acceptPictures(QWidget& widget, std::function<void(const QString&)> use);

} // namespace lambent
