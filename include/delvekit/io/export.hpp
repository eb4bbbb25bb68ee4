// Every way to write a level out: text, pixels, SVG, JSON and Tiled maps.
#pragma once

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"  // as in delvekit.hpp
#endif

#include "json.hpp"
#include "pixels.hpp"
#include "svg.hpp"
#include "text.hpp"
#include "tiled.hpp"

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
