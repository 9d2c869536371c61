#include "panels/Gallery.h"

#include "look/Widgets.h"
#include "panels/PresetCard.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScreen>
#include <QScrollArea>

namespace lambent {
namespace {

constexpr int margin = 12;
constexpr int mostColumns = 7;

} // namespace

Gallery::Gallery(const Document& document, QWidget* parent)
    : QFrame(parent, Qt::Popup), m_document(document), m_search(new QLineEdit(this)),
      m_scroll(new QScrollArea(this))
{
    setObjectName("gallery");
    setAttribute(Qt::WA_NoMouseReplay); // Or a click on the button that opened it would open it again.
    m_search->setPlaceholderText("Search the presets");
    m_search->setAccessibleName("Search the presets");
    m_search->setTextMargins(4, 3, 4, 3);
    m_search->installEventFilter(this);
    m_scroll->setFrameShape(NoFrame);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setWidget(new QWidget(this));
    m_nothing = mutedLabel("No preset matches.", m_scroll->widget());

    for (const Preset& preset : listPresets()) {
        if (m_topics.empty() || m_topics.back().heading->text() != preset.topic)
            m_topics.push_back({headingLabel(preset.topic, m_scroll->widget())});
        auto* card = m_topics.back().cards.emplace_back(new PresetCard(preset, m_scroll->widget()));
        card->installEventFilter(this);
        connect(card, &PresetCard::clicked, this, [this, id = preset.id] {
            hide();
            Q_EMIT chosen(id);
        });
        connect(card, &PresetCard::resetClicked, this, [this, id = preset.id] {
            hide();
            Q_EMIT resetRequested(id);
        });
    }

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(margin, margin, margin, 1);
    column->addWidget(m_search);
    column->addWidget(m_scroll);
    connect(m_search, &QLineEdit::textChanged, this, &Gallery::arrange);
}

void Gallery::popUp(QPoint corner)
{
    const QRect room = parentWidget()->screen()->availableGeometry() & parentWidget()->window()->geometry();
    const int cardWidth = m_topics.front().cards.front()->width();
    const int frame = 2 * margin + 12;
    const int columns = std::clamp((room.width() - frame) / cardWidth, 2, mostColumns);
    resize(columns * cardWidth + frame, std::clamp(room.bottom() - corner.y() - 2 * margin, 300, 1000));
    move(std::max(room.left(), std::min(corner.x(), room.right() - width())), corner.y());

    m_search->clear();
    arrange();
    show();
    m_search->setFocus();
    for (PresetCard* card : m_matches) {
        const bool current = card->preset().id == m_document.preset();
        card->setState(current, m_document.drafts().has(card->preset().id));
        if (current)
            m_scroll->ensureWidgetVisible(card, 0, card->height() / 2);
    }
}

void Gallery::arrange()
{
    const QStringList words = m_search->text().simplified().split(' ');
    const int room = width() - 2 * margin;
    m_matches.clear();
    int top = 0;
    for (const Topic& topic : m_topics) {
        const int headingHeight = topic.heading->sizeHint().height() + 4;
        QPoint next(0, top + headingHeight);
        topic.heading->setGeometry(4, top, room, headingHeight);
        topic.heading->hide();
        for (PresetCard* card : topic.cards) {
            card->setVisible(card->matches(words));
            if (card->isHidden())
                continue;
            if (next.x() + card->width() > room)
                next = {0, next.y() + card->height()};
            card->move(next);
            next.rx() += card->width();
            top = next.y() + card->height() + 4;
            topic.heading->show();
            m_matches.push_back(card);
        }
    }
    m_nothing->setVisible(m_matches.empty());
    m_nothing->setGeometry(4, 0, room, 40);
    m_scroll->widget()->resize(room - 12, std::max(top + margin, 40));
}

bool Gallery::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress || m_matches.empty())
        return false;
    static const QHash<int, QPoint> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = static_cast<QKeyEvent*>(event)->key();
    auto* card = qobject_cast<PresetCard*>(watched);
    // A word that is in a name is a better match than one in a description.
    const auto named = std::ranges::find_if(m_matches, [this](const PresetCard* match) {
        const QString text = m_search->text().trimmed();
        return match->preset().id.startsWith(text, Qt::CaseInsensitive) ||
               match->preset().title.startsWith(text, Qt::CaseInsensitive);
    });
    PresetCard* best = named != m_matches.end() ? *named : m_matches.front();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        (card ? card : best)->click();
    else if (card && arrows.contains(key))
        moveFocus(*card, arrows[key]);
    else if (!card && key == Qt::Key_Down)
        m_matches.front()->setFocus();
    else
        return false;
    return true;
}

void Gallery::moveFocus(const PresetCard& from, QPoint direction)
{
    const auto cost = [&](const PresetCard* card) {
        const QPoint offset = card->pos() - from.pos();
        return QPoint::dotProduct(offset, direction) > 0 ? std::abs(offset.x()) + 10 * std::abs(offset.y())
                                                         : std::numeric_limits<int>::max();
    };
    PresetCard* next = *std::ranges::min_element(m_matches, {}, cost);
    if (cost(next) != std::numeric_limits<int>::max()) {
        next->setFocus();
        m_scroll->ensureWidgetVisible(next);
    } else if (direction.y() < 0) {
        m_search->setFocus();
    }
}

} // namespace lambent
