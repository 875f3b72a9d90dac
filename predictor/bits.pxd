# Counting the set bits of a word, on any processor.
#
# The beam search needs x86's popcnt instruction to be fast, but old processors and some virtual
# machines lack it. A compiler flag would make them crash, so the kernel asks as it runs.
from libc.stdint cimport uint64_t

cdef extern from *:
    """
    static CYTHON_INLINE int predictor_popcount(unsigned long long bits) {
    #if defined(__GNUC__) && defined(__x86_64__) && !defined(__APPLE__)
        if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
            __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
            return (int) bits;
        }
    #endif
        /* Add neighbouring bits, then pairs, then half bytes, and then all eight bytes. */
        bits -= bits >> 1 & 0x5555555555555555;
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
        return (int) (bits * 0x0101010101010101 >> 56);
    }
    """
    int popcount "predictor_popcount" (uint64_t) nogil
