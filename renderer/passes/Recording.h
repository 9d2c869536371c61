#pragma once

#include "assets/Mesh.h"
#include "base/MeshArray.h"

#include <map>
#include <memory>

namespace lambent {

/// All that the driver is given for one picture, as plain values, so that another program can draw it.
struct Recording {
    struct Picture {
        enum class Format { Bytes, SrgbBytes, Halves };

        Format format = Format::Bytes;
        QSize size;
        std::vector<QByteArray> faces; ///< One, or six. RGBA, the bottom row first.
        // As OpenGL numbers them.
        int wrap = 0;
        int wrapUp = 0;
        int shrinking = 0;
        int enlarging = 0;
    };

    struct Attribute {
        std::optional<MeshArray> array;
        std::vector<double> constant; ///< The value for a mesh that lacks the array.
    };

    struct Draw {
        QString program;
        int object = 0;
        std::shared_ptr<const Mesh> mesh; ///< Null if the shader covers the view.
        size_t firstIndex = 0;
        size_t indexCount = 0;
        bool vertexColors = true;
        Cull cull = Cull::None;
        Blend blend = Blend::None;
        bool writesDepth = true;
        // By the names that the driver has for them.
        std::map<QString, std::vector<double>> numbers;
        std::map<QString, size_t> samplers; ///< Each is an index into `pictures`.
        std::map<QString, Attribute> attributes;
    };

    std::vector<Picture> pictures;
    std::vector<Draw> draws;
};

} // namespace lambent
