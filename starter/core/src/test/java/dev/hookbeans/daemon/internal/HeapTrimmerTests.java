package dev.hookbeans.daemon.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class HeapTrimmerTests {

    private long heapMegabytes = 24;
    private long liveMegabytes = 24;
    private int collectionCount;
    private long clockSeconds;
    private final HeapTrimmer trimmer = new HeapTrimmer(() -> heapMegabytes << 20, () -> {
        heapMegabytes = liveMegabytes;
        collectionCount++;
    });

    @Test
    void collectsOnlyAfterGrowth() {
        advanceClock(60);
        assertThat(collectionCount).isZero();

        heapMegabytes = 40;
        advanceClock(60);

        assertThat(collectionCount).isOne();
    }

    @Test
    void collectsAgainAfterLargeEventEnds() {
        heapMegabytes = liveMegabytes = 300;
        advanceClock(10);

        liveMegabytes = 24;
        advanceClock(30);

        assertThat(heapMegabytes).isEqualTo(24);
    }

    @Test
    void backsOffWhenLiveDataStays() {
        heapMegabytes = liveMegabytes = 300;

        advanceClock(3600);

        assertThat(collectionCount).isLessThan(15);
    }

    private void advanceClock(int seconds) {
        for (int i = 0; i < seconds; i++) {
            trimmer.trimHeap(TimeUnit.SECONDS.toNanos(++clockSeconds));
        }
    }
}
