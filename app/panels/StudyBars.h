#pragma once

class QWidget;

// Under the picture. Each shows only while its question is asked.

namespace lambent {

class Study;

/// The shown variable's legend and range.
QWidget* makeVariableBar(Study& study, QWidget* parent);
QWidget* makeComparisonBar(Study& study, QWidget* parent);

} // namespace lambent
