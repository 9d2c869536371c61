#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// What a program writes, and the images and storage buffers that it declares.
struct Resources {
    struct Output {
        QString name;   ///< As written, with its subscript if it is an element of an array.
        QString glName; ///< What the driver calls it.
        Location location;
        size_t slot = 0; ///< Its place among the outputs: its `location`, or else the first that is free.
    };
    struct Image {
        QString name;
        QString type;
        Location location;
        QString format; ///< Such as "rgba32f". An image that is only written need not have one.
        Location formatLocation;
        bool isWritten = false;
    };
    struct Block {
        QString name;
        Location location;
        bool isWritten = false;
    };

    std::vector<Output> outputs; ///< Only those that the code mentions.
    std::vector<Image> images;
    std::vector<Block> blocks;
};

/// Adds one stage's images and storage blocks.
void addStorage(Resources& resources, const Unit& unit);
std::vector<Resources::Output> findOutputs(const Unit& fragment);

} // namespace lambent::glsl
