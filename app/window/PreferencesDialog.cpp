#include "window/PreferencesDialog.h"

#include "fields/ValueEditor.h"
#include "look/Widgets.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace lambent {

QFont editorFont(const Preferences& preferences)
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    if (!preferences.fontFamily.isEmpty())
        font.setFamilies({preferences.fontFamily, font.family()});
    font.setPointSizeF(preferences.pointSize + 0.5);
    return font;
}

PreferencesDialog::PreferencesDialog(Preferences preferences, QWidget* parent)
    : QDialog(parent), m_preferences(std::move(preferences)), m_form(new QFormLayout(this))
{
    setWindowTitle("Preferences");
    setAttribute(Qt::WA_DeleteOnClose);
    m_form->setContentsMargins(16, 16, 16, 12);
    m_form->setHorizontalSpacing(14);
    addChoice("&Theme", &Preferences::dark, "Dark", "Light");

    auto* fonts = new QFontComboBox(this);
    fonts->setFontFilters(QFontComboBox::MonospacedFonts);
    fonts->setEditable(false);
    const QString family = QFontInfo(editorFont(m_preferences)).family();
    if (fonts->findText(family) < 0) // Some fonts of one width do not say so.
        fonts->insertItem(0, family);
    fonts->setCurrentText(family);
    fonts->setAccessibleName("Font");
    m_form->addRow("&Font", fonts);
    connect(fonts, &QFontComboBox::currentFontChanged, this,
            [this](const QFont& font) { set(&Preferences::fontFamily, font.family()); });
    addNumber("&Size", &Preferences::pointSize, Preferences::smallestSize, Preferences::largestSize, " points");
    addNumber("Tab &width", &Preferences::tabWidth, 1, Preferences::widestTab, " columns");
    addChoice("Co&mpile", &Preferences::compilesAsTyped, "As I type", "On request: Ctrl+Enter, or saving");
    addSwitch("Suggest &names as I type", &Preferences::suggestsAsTyped);
    addSwitch("Close &brackets as I type", &Preferences::closesBrackets);
    addFolders();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    buttons->button(QDialogButtonBox::Close)->setIcon({});
    buttons->button(QDialogButtonBox::Close)->setDefault(true);
    m_form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void PreferencesDialog::addChoice(const QString& label, bool Preferences::* member, const QString& yes,
                                  const QString& no)
{
    QComboBox* box = makeDropdown(this);
    box->addItems({yes, no});
    box->setCurrentIndex(m_preferences.*member ? 0 : 1);
    box->setAccessibleName(QString(label).remove('&'));
    m_form->addRow(label, box);
    connect(box, &QComboBox::currentIndexChanged, this, [this, member](int index) { set(member, index == 0); });
}

void PreferencesDialog::addNumber(const QString& label, int Preferences::* member, int least, int most,
                                  const QString& unit)
{
    QComboBox* box = makeDropdown(this);
    for (int number = least; number <= most; ++number)
        box->addItem(QString::number(number) + (number == 1 ? unit.chopped(1) : unit));
    box->setCurrentIndex(m_preferences.*member - least);
    box->setAccessibleName(QString(label).remove('&'));
    m_form->addRow(label, box);
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, member, least](int index) { set(member, least + index); });
}

void PreferencesDialog::addSwitch(const QString& text, bool Preferences::* member)
{
    auto* box = new QCheckBox(text, this);
    box->setChecked(m_preferences.*member);
    m_form->addRow(QString(), box);
    connect(box, &QCheckBox::toggled, this, [this, member](bool on) { set(member, on); });
}

void PreferencesDialog::addFolders()
{
    auto* list = new QListWidget(this);
    list->setAccessibleName("Include folders");
    list->setProperty("framed", true);
    list->setTextElideMode(Qt::ElideLeft);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setFixedHeight(5 * fontMetrics().height());
    auto* add = new QPushButton("&Add a Folder…", this);
    auto* remove = new QPushButton("&Remove", this);
    auto* row = new QHBoxLayout;
    row->addWidget(add);
    row->addWidget(remove);
    row->addStretch();
    m_form->addRow("&Include folders", list);
    m_form->addRow(QString(), row);
    m_form->addRow(
        QString(),
        mutedLabel("#include looks here for what is not beside the shader, such as LYGIA. The commands do too.",
                   this));

    const auto show = [=, this] {
        list->clear();
        for (const QString& folder : std::as_const(m_preferences.includeFolders))
            list->addItem(QDir::toNativeSeparators(folder));
        list->setCurrentRow(list->count() - 1);
        remove->setEnabled(list->count() > 0);
    };
    show();
    connect(add, &QPushButton::clicked, this, [=, this] {
        const QString folder = QFileDialog::getExistingDirectory(this, "Add an include folder");
        if (!folder.isEmpty() && !m_preferences.includeFolders.contains(folder))
            set(&Preferences::includeFolders, m_preferences.includeFolders + QStringList{folder});
        show();
    });
    connect(remove, &QPushButton::clicked, this, [=, this] {
        QStringList folders = m_preferences.includeFolders;
        folders.removeAt(std::max(list->currentRow(), 0));
        set(&Preferences::includeFolders, folders);
        show();
    });
}

} // namespace lambent
