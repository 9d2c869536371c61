#pragma once

class QWidget;

// Under the picture. Each shows only while its question is asked.

namespace lambent {

class Inspection;

/// The shown variable's legend and range.
QWidget* makeVariableBar(Inspection& inspection, QWidget* parent);
QWidget* makeComparisonBar(Inspection& inspection, QWidget* parent);

} // namespace lambent
