package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.hookbeans.event.internal.EventCodec;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each {@link FuzzTarget} on randomly mutated samples. Faster than {@link FuzzSoakIT}, and without Jazzer. */
class FuzzTargetTests {

    private static final int[] SPECIAL_CODE_POINTS = "\n\r\t \"'\\`$#&*?|:,-=<>()[]{}/.~a1é😀\0\u007f\u0085\u2028\uFEFF"
            .codePoints()
            .toArray();

    @ParameterizedTest
    @EnumSource
    void invariantsHoldForMutatedSamples(FuzzTarget parser) {
        Random random = SoakTestSupport.createRandom();
        List<String> samples = parser.getSamples();
        for (int round = 0; round < Integer.getInteger("parser.rounds", 200); round++) {
            StringBuilder text = new StringBuilder(samples.get(round % samples.size()));
            for (int remainingMutations = round % 5; remainingMutations > 0; remainingMutations--) {
                int from = random.nextInt(text.length() + 1);
                int to = Math.min(text.length(), from + random.nextInt(random.nextBoolean() ? 2 : 12));
                String specialCharacter =
                        Character.toString(SPECIAL_CODE_POINTS[random.nextInt(SPECIAL_CODE_POINTS.length)]);
                text.replace(
                        from,
                        to,
                        List.of("", specialCharacter, text.substring(from, to).repeat(2))
                                .get(random.nextInt(3)));
            }
            assertThatCode(() -> parser.checkInput(text.toString().getBytes(StandardCharsets.UTF_8)))
                    .as(() -> EventCodec.toTree(text.toString()).toString())
                    .doesNotThrowAnyException();
        }
    }
}
