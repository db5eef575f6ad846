/* Uses voxphys::io, and through it each library that it links. */
#include <voxphys/io.h>

#include <stdio.h>

int main(void) {
    static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const float pixel = 0.5f;
    vxp_mesh_file mesh;
    vxp_error error;
    if (vxp_file_save("triangle.obj", triangle, sizeof triangle - 1, &error) != VXP_OK ||
        vxp_image_save_exr("pixel.exr", 1, 1, 1, &pixel, &error) != VXP_OK ||
        vxp_mesh_file_load("triangle.obj", &mesh, &error) != VXP_OK) {
        puts(error.message);
        return 1;
    }
    const bool is_right = mesh.desc.vertex_count == 3;
    vxp_mesh_file_free(&mesh);
    return is_right ? 0 : 1;
}
