#include "look/Theme.h"

#include "base/Files.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace lambent {
namespace {

struct ThemeColor {
    const char* name;
    const char* dark;
    const char* light;
};

constexpr auto themeColors = std::to_array<ThemeColor>({{"window", "#1f2229", "#f3f4f6"},
                                                        {"raised", "#282c35", "#ffffff"},
                                                        {"field", "#16181d", "#ffffff"},
                                                        {"line", "#353a46", "#d5d8df"},
                                                        {"hover", "#30353f", "#e4e6eb"},
                                                        {"chosen", "#4a3d27", "#fbe3bb"},
                                                        {"thumb", "#454b59", "#c2c6cf"},
                                                        {"knob", "#e4e6eb", "#ffffff"},
                                                        {"text", "#e0e2e8", "#1f2229"},
                                                        {"muted", "#9ba2b0", "#5c6370"},
                                                        {"faint", "#636a79", "#9da3af"},
                                                        {"accent", "#f2a93b", "#e89417"}});

class SvgIconEngine : public QIconEngine {
public:
    SvgIconEngine(const QString& name, const QColor& color)
        : m_svg(readFile(":/app/look/data/icons/" + name + ".svg", megabyte)), m_color(color)
    {
    }

    QIconEngine* clone() const override { return std::make_unique<SvgIconEngine>(*this).release(); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor text = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::Text);
        QSvgRenderer(
            QByteArray(m_svg).replace("currentColor", (m_color.isValid() ? m_color : text).name().toLatin1()))
            .render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QByteArray m_svg;
    QColor m_color;
};

} // namespace

void applyTheme(bool dark, bool highContrast)
{
    QHash<QString, QColor> colors;
    QString sheet = QString::fromUtf8(readFile(":/app/look/data/style.qss", megabyte));
    for (const ThemeColor& color : themeColors) {
        colors[color.name] = QColor(dark ? color.dark : color.light);
        if (const QString name = color.name;
            highContrast && (name == "window" || name == "text" || name == "muted"))
            colors[name] = (name == "window") == dark ? Qt::black : Qt::white;
        sheet.replace('@' + QString(color.name), colors[color.name].name());
    }
    QPalette palette(colors["text"], colors["window"], colors["hover"], colors["line"], colors["line"],
                     colors["text"], colors["text"], colors["field"], colors["window"]);
    palette.setColor(QPalette::Highlight, colors["accent"]);
    palette.setColor(QPalette::HighlightedText, Qt::black);
    palette.setColor(QPalette::PlaceholderText, colors["muted"]);
    palette.setColor(QPalette::AlternateBase, colors["hover"]);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, colors["faint"]);

    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setWindowIcon(icon("lambent"));
        QFont font = QApplication::font();
        font.setFamilies({"Inter", font.family()});
        QApplication::setFont(font);
    }
    QApplication::setPalette(palette);
    qApp->setStyleSheet(sheet);
}

QIcon icon(const QString& name, const QColor& color)
{
    return QIcon(std::make_unique<SvgIconEngine>(name, color).release());
}

} // namespace lambent
