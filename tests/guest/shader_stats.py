"""The registers and spills of the compute kernels in a folder, as scripts/shader-stats describes.

glslang turns each kernel into SPIR-V. RADV, Mesa's Vulkan driver for AMD, compiles that for a chip that it pretends to have.
"""
import argparse
import ctypes
import glob
import os
import pathlib
import re
import struct
import subprocess
import sys
import tempfile

# A GCN chip has 256 vector registers, so with 84 it runs three waves and can hide the latency of memory.
MAX_VECTOR_REGISTERS = 84
NOT_IN_A_FRAME = "voxels/"  # These kernels are listed, but no tick or draw runs them.
COLUMNS = {"VGPRs": "vector", "Pre-Sched VGPRs": "of them live", "Spilled VGPRs": "vector spills", "SGPRs": "scalar",
           "Spilled SGPRs": "scalar spills", "LDS size": "shared bytes", "Code size": "code bytes"}

# GL numbers each kind of binding apart, so each kind gets a descriptor set: its GLSL, and its VkDescriptorType.
SETS = [(r"uniform\s+\w+\s*\{", 6), (r"buffer\b", 7), (r"uniform\s+[iu]?sampler", 1), (r"uniform\s+[iu]?image", 3)]
BINDINGS, ARRAY_LENGTH, COMPUTE_STAGE, CAPTURE_STATISTICS = 16, 4, 0x20, 0x40
STATISTIC = struct.Struct("iP256s256siQ")


class Radv:
    """Vulkan's structures are packed by hand, each with its sType first, so that no Vulkan headers are needed."""

    def __init__(self, family):
        drivers = glob.glob("/usr/share/vulkan/icd.d/radeon_icd*.json")
        if not drivers:
            sys.exit("shader-stats: RADV is missing; install mesa-vulkan-drivers")
        os.environ.update(RADV_FORCE_FAMILY=family, VK_ICD_FILENAMES=":".join(drivers))
        self.vulkan = ctypes.CDLL("libvulkan.so.1")
        self.memory = []
        application = self.pack("iPPIPII", 0, 0, 0, 0, 0, 0, 1 << 22 | 1 << 12)
        instance = self.create("vkCreateInstance", self.pack("iPIPIPIP", 1, 0, 0, application, 0, 0, 0, 0))
        chip = ctypes.c_uint64()
        self.call(self.vulkan.vkEnumeratePhysicalDevices, instance, self.pack("I", 1), ctypes.addressof(chip))
        queue = self.pack("iPIIIP", 2, 0, 0, 0, 1, self.pack("f", 1.0))
        extensions = self.pack("P", self.pack("64s", b"VK_KHR_pipeline_executable_properties"))
        feature = self.pack("iPI", 1000269000, 0, 1)
        device = self.pack("iPIIPIPIPP", 3, feature, 0, 1, queue, 0, 0, 1, extensions, 0)
        self.device = self.create("vkCreateDevice", chip.value, device)
        sets = self.pack(f"{len(SETS)}Q", *(self.create_set(kind) for _, kind in SETS))
        layout = self.pack("iPIIPIP", 30, 0, 0, len(SETS), sets, 0, 0)
        self.layout = self.create("vkCreatePipelineLayout", self.device, layout)
        self.vulkan.vkGetDeviceProcAddr.restype = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 4)
        self.get_statistics = self.vulkan.vkGetDeviceProcAddr(ctypes.c_void_p(self.device),
                                                              b"vkGetPipelineExecutableStatisticsKHR")

    def pack(self, layout, *values):
        self.memory.append(ctypes.create_string_buffer(struct.pack(layout, *values)))
        return ctypes.addressof(self.memory[-1])

    @staticmethod
    def call(function, *arguments):
        result = function(*map(ctypes.c_void_p, arguments))
        if result < 0:
            sys.exit(f"shader-stats: Vulkan gave the error {result}; is {os.environ['RADV_FORCE_FAMILY']} a family?")

    def create(self, name, *arguments):
        handle = ctypes.c_uint64()
        self.call(getattr(self.vulkan, name), *arguments, 0, ctypes.addressof(handle))
        return handle.value

    def create_set(self, kind):
        fields = [field for binding in range(BINDINGS) for field in (binding, kind, ARRAY_LENGTH, COMPUTE_STAGE, 0)]
        layout = self.pack("iPIIP", 32, 0, 0, BINDINGS, self.pack("IiIIP" * BINDINGS, *fields))
        return self.create("vkCreateDescriptorSetLayout", self.device, layout)

    def statistics(self, spirv):
        code = self.pack("iPINP", 16, 0, 0, len(spirv), self.pack(f"{len(spirv)}s", spirv))
        stage = (18, 0, 0, COMPUTE_STAGE, self.create("vkCreateShaderModule", self.device, code),
                 self.pack("8s", b"main"), 0)
        desc = self.pack("iPI0PiPIiQPPQQi", 29, 0, CAPTURE_STATISTICS, *stage, self.layout, 0, 0)
        pipeline = self.create("vkCreateComputePipelines", self.device, 0, 1, desc)
        count = ctypes.c_uint32(64)
        rows = ctypes.create_string_buffer(STATISTIC.pack(1000269004, 0, b"", b"", 0, 0) * count.value)
        self.call(self.get_statistics, self.device, self.pack("iPQI", 1000269003, 0, pipeline, 0),
                  ctypes.addressof(count), ctypes.addressof(rows))
        return {row[2].split(b"\0")[0].decode(): row[5]
                for row in STATISTIC.iter_unpack(rows.raw[:count.value * STATISTIC.size])}


def name_of(source):
    """The file and the defines, which come before the first line of the file."""
    head = source[:source.index("#line")]
    defines = [word for word in re.findall(r"#define (.*)", head) if word not in ("VXP_GLSL 1", "COMPUTE_STAGE 1")]
    return " ".join([re.search(r"// (\S+)", head)[1], *defines])


def to_spirv(source):
    # Newer versions of glslang claim the extension by which kernels know NVIDIA's compiler.
    source = source.replace("GL_NV_gpu_shader5", "IS_NVIDIA")
    for number, (declaration, _) in enumerate(SETS):
        qualifiers = r"\s*(?:(?:readonly|writeonly|coherent|restrict|volatile)\s+)*"
        source = re.sub(rf"(binding = [^)]*\){qualifiers}{declaration})", rf"set = {number}, \1", source)
    with tempfile.NamedTemporaryFile() as spirv:
        run = subprocess.run(["glslangValidator", "-V", "--stdin", "-S", "comp", "-o", spirv.name], input=source,
                             capture_output=True, text=True, check=False)
        if run.returncode != 0:
            sys.exit(f"shader-stats: glslang refuses {name_of(source)}:\n{run.stdout}")
        return spirv.read()


def is_too_large(figures):
    """Scalars spill into the lanes of a vector register, which is counted, and never reach memory."""
    return figures["VGPRs"] > MAX_VECTOR_REGISTERS or figures["Spilled VGPRs"] > 0 or figures["Scratch size"] > 0


def main():
    parser = argparse.ArgumentParser(prog="shader-stats")
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--family", action="append")
    parser.add_argument("words", nargs="*")
    options = parser.parse_intermixed_args()
    sources = sorted((name_of(text), text) for text in map(pathlib.Path.read_text, options.folder.glob("*.comp")))
    kernels = [(name, to_spirv(text)) for name, text in sources
               if not options.words or any(word in name for word in options.words)]
    if not kernels:
        sys.exit("shader-stats: no kernel has such a name")
    too_large = []
    for family in options.family or ["polaris10", "navi21"]:
        radv = Radv(family)
        print(*(f"{title:>13}" for title in COLUMNS.values()), f" kernel, on {family}")
        for name, spirv in kernels:
            figures = radv.statistics(spirv)
            print(*(f"{figures[key]:13}" for key in COLUMNS), f" {name}", flush=True)
            if is_too_large(figures) and not name.startswith(NOT_IN_A_FRAME):
                too_large.append(f"{name} on {family}")
    if options.check and too_large:
        sys.exit(f"shader-stats: these spill to memory, or take more than {MAX_VECTOR_REGISTERS} vector registers:\n  "
                 + "\n  ".join(too_large))


if __name__ == "__main__":
    main()
