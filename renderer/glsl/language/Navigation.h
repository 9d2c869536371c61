#pragma once

#include "language/CodeModel.h"

namespace lambent::language {

/// Where the name at that place is declared, or the file that an #include there names. With no file if it is
/// GLSL's own, or unknown.
Location findDefinition(CodeModel& model, const Location& place);

/// Every mention in that file of what the name at the place stands for.
std::vector<Location> findUses(CodeModel& model, const Location& place);

struct FunctionEntry {
    QString name;
    QString declaration;
    Location location;
};

std::vector<FunctionEntry> listFunctions(CodeModel& model, const QString& file);

struct Renaming {
    Change change;
    QString oldName;
    /// The scene may keep something under its name: it is a uniform, or an input of a stage.
    bool isInput = false;
};

/// Renames the name at that place in every stage and include. Without a new name, it only tells the old one or
/// refuses.
Renaming rename(CodeModel& model, const Location& place, const QString& newName);

/// Why a new declaration cannot have that name, whatever else is declared; empty if it can.
QString faultOfName(const QString& name);

} // namespace lambent::language
