// VTK's image data, for ParaView. The array "wall" has a byte for each cell, and follows the XML raw.
#include <fmt/format.h>

#include "io/grid/byte_writer.hpp"
#include "io/grid/formats.hpp"

namespace doline {

std::unique_ptr<GridWriter> open_vti_writer(const Path& path, const GridHeader& header) {
  const Extent size = header.size;
  const std::string head = fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
 <ImageData WholeExtent="{0}" Origin="0 0 0" Spacing="1 1 1">
  <Piece Extent="{0}">
   <CellData Scalars="wall">
    <DataArray type="UInt8" Name="wall" format="appended" offset="0"/>
   </CellData>
  </Piece>
 </ImageData>
 <AppendedData encoding="raw">
  _)",
                                       fmt::format("0 {} 0 {} 0 {}", size.width, size.height, size.depth));
  return std::make_unique<ByteWriter>(path, head + raw_bytes(size.cells()), "\n </AppendedData>\n</VTKFile>\n");
}

}  // namespace doline
