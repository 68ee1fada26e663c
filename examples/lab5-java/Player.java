import java.util.Scanner;

/**
 * A small Lab 5 agent. It looks one move ahead, and plays where the windows are fullest.
 *
 * <p>Try it: tengen grade examples/lab5-java
 */
public class Player {
    static final int SIZE = 10;
    static final int EMPTY = 0, MINE = 1, THEIRS = 2;
    /** What it is worth to add a stone to a window that holds this many of mine, or to spoil one of theirs. */
    static final int[] BUILD = {1, 4, 16, 100, 10000}, BLOCK = {0, 2, 12, 80, 2000};
    static final int[][] STEPS = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

    static final int[][] board = new int[SIZE][SIZE];

    static int worth(int row, int column) {
        int total = 0;
        for (int[] step : STEPS) {
            for (int first = -4; first <= 0; first++) {
                int[] counts = new int[3];
                for (int n = first; n < first + 5; n++) {
                    int r = row + n * step[0], c = column + n * step[1];
                    if (r >= 0 && r < SIZE && c >= 0 && c < SIZE) counts[board[r][c]]++;
                }
                if (counts[EMPTY] + counts[MINE] == 5) total += BUILD[counts[MINE]];
                if (counts[EMPTY] + counts[THEIRS] == 5) total += BLOCK[counts[THEIRS]];
            }
        }
        return total;
    }

    static void move() {
        int best = -1, bestRow = 0, bestColumn = 0;
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) {
                int value = board[row][column] == EMPTY ? worth(row, column) : -1;
                if (value > best) {
                    best = value;
                    bestRow = row;
                    bestColumn = column;
                }
            }
        }
        board[bestRow][bestColumn] = MINE;
        System.out.println(bestRow + " " + bestColumn);
        System.out.flush();
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String line = input.nextLine().trim();
            if (line.equals("you are agent 1")) {
                move();
            } else if (line.startsWith("win for") || line.equals("draw")) {
                break;
            } else if (!line.equals("you are agent 2")) {
                String[] words = line.split(" ");
                board[Integer.parseInt(words[0])][Integer.parseInt(words[1])] = THEIRS;
                move();
            }
        }
    }
}
