// A cave as a drawing of its walls' outlines. A unit is a cell, and the walls are one path with a polygon for each
// outline.
#include <pugixml.hpp>
#include <sstream>

#include "io/grid/formats.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::int64_t least_cell_pixels = 8;

class SvgWriter : public WholeGridWriter {
 public:
  using WholeGridWriter::WholeGridWriter;

  void close(const Tally& /*tally*/) override {
    const auto columns = static_cast<double>(grid_.width());
    const auto rows = static_cast<double>(grid_.height());
    const std::string width = fmt::format("{}", header_.hex ? columns + 0.5 : columns);
    const std::string height = fmt::format("{}", header_.hex ? 0.75 * rows + 0.25 : rows);
    const std::int64_t pixels = header_.scale > 1 ? header_.scale : least_cell_pixels;

    pugi::xml_document document;
    pugi::xml_node svg = document.append_child("svg");
    svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
    svg.append_attribute("viewBox") = fmt::format("0 0 {} {}", width, height).c_str();
    svg.append_attribute("width") = grid_.width() * pixels;
    pugi::xml_node floor = add_shape(svg, "rect", "floor", header_.look.floor);
    floor.append_attribute("width") = width.c_str();
    floor.append_attribute("height") = height.c_str();
    add_shape(svg, "path", "wall", header_.look.wall).append_attribute("d") = path_of_walls().c_str();
    if (header_.spawn) {
      add_mark(svg, "start", header_.spawn->start, header_.look.start);
      add_mark(svg, "exit", header_.spawn->exit, header_.look.exit);
    }
    for (const auto& [name, area] : header_.features.objects) add_mark(svg, name, area.corner, {0, 158, 115});

    std::ostringstream text;
    document.save(text, " ");
    file_.write(text.str());
    file_.close();
  }

 private:
  static pugi::xml_node add_shape(pugi::xml_node svg, const char* element, const std::string& name, Colour colour) {
    pugi::xml_node shape = svg.append_child(element);
    shape.append_attribute("class") = name.c_str();
    shape.append_attribute("fill") = to_string(colour).c_str();
    return shape;
  }

  void add_mark(pugi::xml_node svg, const std::string& name, Point cell, Colour colour) const {
    pugi::xml_node mark = add_shape(svg, "circle", name, colour);
    mark.append_attribute("cx") = static_cast<double>(cell.x) + (header_.hex && cell.y % 2 != 0 ? 1 : 0.5);
    mark.append_attribute("cy") = static_cast<double>(cell.y) * (header_.hex ? 0.75 : 1) + 0.5;
    mark.append_attribute("r") = 0.5;
    mark.append_child("title").text() = name.c_str();
  }

  [[nodiscard]] std::string path_of_walls() const {
    std::string path;
    for (const Outline& outline : trace_outlines(grid_, header_.hex)) {
      for (char verb = 'M'; const auto& [x, y] : outline) {
        stop_if_interrupted();
        fmt::format_to(std::back_inserter(path), "{}{} {}", std::exchange(verb, 'L'), x, y);
      }
      path += 'Z';
    }
    return path;
  }
};

}  // namespace

std::unique_ptr<GridWriter> open_svg_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<SvgWriter>(path, header);
}

}  // namespace doline
