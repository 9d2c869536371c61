#include "panels/BufferView.h"

#include <QHeaderView>
#include <QScrollBar>

namespace lambent {
namespace {

class BufferModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Returns whether its rows or columns are others now.
    bool showTable(BufferTable table)
    {
        const auto& columns = m_table.columns;
        if (table.rows == m_table.rows &&
            std::ranges::equal(table.columns, columns, {}, &BufferTable::Column::name,
                               &BufferTable::Column::name)) {
            m_table = std::move(table);
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
            return false;
        }
        beginResetModel();
        m_table = std::move(table);
        endResetModel();
        return true;
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(std::min<qint64>(m_table.rows, maxElements));
    }
    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const BufferTable::Column& column = m_table.columns[static_cast<size_t>(index.column())];
        const qint64 row = index.row() - m_table.firstRow;
        if (role != Qt::DisplayRole || row < 0 || row >= std::ssize(column.cells))
            return {};
        return formatValue({column.isWhole ? glsl::BaseType::Int : glsl::BaseType::Float},
                           column.cells[static_cast<size_t>(row)]);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        return orientation == Qt::Vertical
                   ? QString::number(section)
                   : m_table.columns[static_cast<size_t>(section)].name.section('.', -1);
    }

private:
    BufferTable m_table;
};

} // namespace

BufferView::BufferView(Inspection& inspection, QWidget* parent) : QTableView(parent), m_inspection(inspection)
{
    auto* rows = new BufferModel(this);
    setModel(rows);
    setAccessibleName("Storage buffer");
    setToolTip("Click a row to probe the invocation of that number");
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setShowGrid(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    horizontalHeader()->setResizeContentsPrecision(0);
    setFixedHeight(11 * verticalHeader()->defaultSectionSize());

    connect(&inspection, &Inspection::changed, this, [this, rows] {
        if (!isHidden() && m_inspection.answers().table && rows->showTable(*m_inspection.answers().table))
            resizeColumnsToContents();
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this] {
        constexpr qint64 step = BufferTable::pageRows / 2;
        m_inspection.ask(
            [this](Questions& questions) { questions.firstRow = std::max(rowAt(0), 0) / step * step; });
    });
    const auto probe = [this](const QModelIndex& index) {
        m_inspection.follow({.at = {0.5, 0.5}, .pass = m_pass, .invocation = index.row()}, false);
    };
    connect(this, &QTableView::clicked, this, probe);
    connect(this, &QTableView::activated, this, probe);
}

void BufferView::showBuffer(const QString& block, const QString& pass)
{
    m_pass = pass;
    setVisible(!block.isEmpty());
    if (m_inspection.questions().buffer != block)
        scrollToTop();
    m_inspection.ask([&block](Questions& questions) { questions.buffer = block; });
}

} // namespace lambent
